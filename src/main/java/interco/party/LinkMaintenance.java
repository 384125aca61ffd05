package interco.party;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Refusal;
import interco.broker.CallFailure;
import interco.broker.Channels;
import interco.broker.Protocol;
import interco.db.Database;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;

/** Tests a link, and changes its secret. */
public final class LinkMaintenance {
    private static final String KIND = "rotate";
    private static final Duration BETWEEN_TESTS = Duration.ofSeconds(5);
    private static final String RETEST = "retest-link";

    /** Whether the party answered, in words too. */
    public record Result(boolean reached, String detail) {}

    private final Database database;
    private final Channels channels;
    private final Calls calls;
    private final Credentials credentials;

    public LinkMaintenance(Database database, Channels channels, Calls calls, Credentials credentials) {
        this.database = database;
        this.channels = channels;
        this.calls = calls;
        this.credentials = credentials;
    }

    public void register(Workers workers) {
        workers.handle(
                KIND,
                (company, id) -> database.in(
                                company, tx -> Party.byId(tx, id).flatMap(party -> party.quietFor(tx.now())))
                        .map(Next::in)
                        .orElseGet(() -> finishRotation(company, id).reached ? Next.DONE : Next.RETRY));
        workers.handle(RETEST, this::retest);
    }

    /** For a party that didn't answer, and has now called. */
    static Job retest(Party party) {
        return new Job(RETEST, party.id());
    }

    /** One that calls often and can't be called is not tested at every call. */
    private Next retest(int company, long id) {
        Party party = database.in(company, tx -> Party.byId(tx, id))
                .filter(Party::failing)
                .orElse(null);
        if (party == null) {
            return Next.DONE;
        }
        Duration wait = party.quietFor(database.now())
                .orElse(Duration.between(
                        database.now(),
                        requireNonNullElse(party.problemAt(), Instant.EPOCH).plus(BETWEEN_TESTS)));
        if (wait.compareTo(Duration.ZERO) > 0) {
            return Next.in(wait);
        }
        test(database.in(company, Companies::current), party);
        return Next.DONE;
    }

    /** It also tells the party this company's present name and address. */
    public Result test(Actor actor, String code) {
        actor.require(Permission.OPERATE);
        return test(actor.company(), database.in(actor.companyId(), tx -> Party.get(tx, code)));
    }

    private Result test(Company company, Party party) {
        try {
            calls.to(
                    party,
                    Protocol.LINK,
                    new Protocol.LinkRequest(
                            Protocol.LinkAction.TEST,
                            null,
                            Invitations.introduce(channels, company, party.transfer()),
                            null));
            return new Result(true, "%s answered.".formatted(party.name()));
        } catch (CallFailure failure) {
            return new Result(false, failure.detail());
        }
    }

    /** Each side keeps only one old secret, so a second change ends the overlap of the first on both. */
    public Result rotate(Actor actor, String code, boolean endOverlap) {
        actor.require(Permission.LINK_PARTIES);
        Result first = rotate(actor, code);
        if (!endOverlap) {
            return first;
        }
        if (!first.reached) {
            return new Result(
                    false,
                    first.detail
                            + " The overlap can't be ended until it answers: do this again then, or unlink the party now.");
        }
        Result second = rotate(actor, code);
        return second.reached
                ? new Result(true, "The link has a new secret. The old one is no longer accepted.")
                : second;
    }

    /** If the party isn't reached now, a worker goes on trying, and the present secret stays good meanwhile. */
    private Result rotate(Actor actor, String code) {
        Party party = database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Party found = Party.get(tx, code);
            if (!found.linked() || !found.canBeCalled()) {
                throw Refusal.conflict(
                        found.linked()
                                ? "%s can't be called from here, so only its own admins can change the link's secret."
                                        .formatted(found.name())
                                : "The link with %s has ended.".formatted(found.name()));
            }
            credentials.propose(tx, found);
            new Job(KIND, found.id()).request(tx);
            Audit.record(tx, actor.caller(), "Changed a link's secret", found.name());
            return found;
        });
        return finishRotation(actor.companyId(), party.id());
    }

    private Result finishRotation(int company, long id) {
        Party party = database.in(company, tx -> Party.byId(tx, id)).orElse(null);
        try {
            if (party != null && party.linked() && party.nextSecret() != null) {
                send(party, party.nextSecret());
                database.run(company, tx -> Credentials.promote(tx, party));
            }
            return new Result(
                    true,
                    "The link has a new secret. The old one is accepted for %d more hours."
                            .formatted(Credentials.OVERLAP.toHours()));
        } catch (CallFailure failure) {
            return new Result(false, "The new secret is handed over as soon as the party answers. " + failure.detail());
        }
    }

    private void send(Party party, String next) {
        Protocol.LinkRequest request = new Protocol.LinkRequest(
                Protocol.LinkAction.ROTATE,
                null,
                null,
                credentials.route(party, next).link());
        try {
            calls.to(party, Protocol.LINK, request);
        } catch (CallFailure failure) {
            if (failure.kind() != CallFailure.Kind.NOT_LINKED) {
                throw failure;
            }
            // Its reply may have been lost so long ago that only the new secret is still good.
            calls.to(party, next, Protocol.LINK, request);
        }
    }
}
