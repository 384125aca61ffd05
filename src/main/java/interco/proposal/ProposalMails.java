package interco.proposal;

import static java.util.stream.Collectors.joining;

import interco.access.Companies;
import interco.access.Company;
import interco.access.Members;
import interco.access.People;
import interco.access.Permission;
import interco.base.Text;
import interco.data.proposal.Proposal;
import interco.db.Database;
import interco.db.Tx;
import interco.net.Mailer;
import interco.work.Next;
import interco.work.Workers;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The worker that mails those who can approve what has come to wait for that. Those that come in a burst share a mail. */
public final class ProposalMails {
    private static final Logger LOG = LoggerFactory.getLogger(ProposalMails.class);
    private static final Duration BETWEEN_MAILS = Duration.ofMinutes(1);
    private static final int MOST_LISTED = 20;

    private record Mail(String to, String subject, String text) {}

    private final Database database;
    private final @Nullable Mailer mailer;
    private final Supplier<Optional<String>> publicUrl;
    private final Map<Integer, Instant> quietUntil = new ConcurrentHashMap<>();

    public ProposalMails(Database database, @Nullable Mailer mailer, Supplier<Optional<String>> publicUrl) {
        this.database = database;
        this.mailer = mailer;
        this.publicUrl = publicUrl;
    }

    public void register(Workers workers) {
        workers.handle(
                Proposal.MAIL.kind(),
                (company, unused) -> mailer == null || publicUrl.get().isEmpty() ? Next.DONE : step(company, mailer));
    }

    private Next step(int company, Mailer server) {
        Duration quiet = Duration.between(database.now(), quietUntil.getOrDefault(company, Instant.EPOCH));
        if (quiet.compareTo(Duration.ZERO) > 0) {
            return Next.in(quiet);
        }
        List<Proposal> untold =
                database.in(company, tx -> tx.query("""
                select * from proposal where company_id = :company and state = 'pending' and not told order by source_id is not null, id desc limit 1000""").mapTo(Proposal.class).list());
        if (untold.isEmpty()) {
            return Next.DONE;
        }
        List<Mail> mails = database.in(
                company,
                tx -> Members.list(tx).stream()
                        .flatMap(member -> mail(tx, member, untold).stream())
                        .toList());
        if (mails.stream().filter(mail -> send(server, mail)).count() == 0 && !mails.isEmpty()) {
            return Next.retryAfter(BETWEEN_MAILS);
        }
        quietUntil.put(company, database.now().plus(BETWEEN_MAILS));
        database.run(
                company,
                tx -> tx.update(
                                "update proposal set told = true where company_id = :company and state = 'pending' and not told and id <= :last")
                        .bind(
                                "last",
                                untold.stream()
                                        .map(Proposal::id)
                                        .max(Comparator.naturalOrder())
                                        .orElseThrow())
                        .execute());
        return Next.DONE;
    }

    private static boolean send(Mailer server, Mail mail) {
        try {
            return Workers.await(() -> {
                server.send(mail.to, mail.subject, mail.text);
                return true;
            });
        } catch (IOException e) {
            LOG.warn("An approver could not be mailed: {}", e.getMessage());
            return false;
        }
    }

    private Optional<Mail> mail(Tx tx, Members.Member member, List<Proposal> untold) {
        Company company = Companies.current(tx);
        People.Scope scope = People.scopeOf(tx, member);
        List<Proposal> theirs = untold.stream()
                .filter(proposal -> member.role()
                                .covers(
                                        proposal.action() == null
                                                ? Permission.APPROVE.role()
                                                : Permission.SET_UP_COMPANY.role())
                        && scope.mayApprove(proposal.tables())
                        && !People.of(member.account()).equals(proposal.person()))
                .toList();
        String home = publicUrl.get().orElseThrow() + "/c/" + company.code() + "/proposals";
        return Optional.of(theirs)
                .filter(some -> !some.isEmpty())
                .map(some -> new Mail(
                        member.email(),
                        "%s: %s for your approval".formatted(company.name(), Text.count(some.size(), "proposal")),
                        some.stream()
                                        .limit(MOST_LISTED)
                                        .map(proposal -> "%s, by %s\n%s/%s\n\n"
                                                .formatted(proposal.summary(), proposal.author(), home, proposal.id()))
                                        .collect(joining())
                                + "All that wait are at " + home + "\n"));
    }
}
