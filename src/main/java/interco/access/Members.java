package interco.access;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Expected;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who belongs to a company, and the invitations by which people join it. */
public final class Members {
    public static final Duration INVITATION_LIFE = Duration.ofDays(7);

    public record Member(long id, String name, String email, Role role) {
        public Account account() {
            return new Account(id, email, name, false);
        }
    }

    /** The invitee is only a note for the admins: whoever opens the link and signs in becomes the member. */
    public record Invitation(UUID id, String invitee, String issuer, Role role, Instant expiresAt) {}

    public record Issued(UUID id, String secret) {}

    /** The link is good for the {@code others} too. */
    public record Welcome(Company company, Role role, List<Company> others) {}

    private final Database database;

    public Members(Database database) {
        this.database = database;
    }

    public static List<Member> list(Tx tx) {
        return tx.query("""
                select a.id, a.name, a.email, m.role from membership m join account a on a.id = m.account_id
                where m.company_id = :company order by lower(a.name), a.id""").mapTo(Member.class).list();
    }

    public static List<Invitation> invitations(Tx tx) {
        return tx.query("""
                select id, invitee, issuer, role, expires_at from member_invitation
                where company_id = :company and expires_at > :now order by expires_at""").mapTo(Invitation.class).list();
    }

    public Issued invite(Actor actor, @Nullable String invitee, @Nullable Role role) {
        actor.require(Permission.GRANT_ACCESS);
        return invite(List.of(actor), invitee, role);
    }

    /** One link for several companies. Each has an invitation of its own, which it can withdraw; the first one's leads to the others. */
    public Issued invite(List<Actor> companies, @Nullable String invitee, @Nullable Role role) {
        companies.forEach(actor -> actor.require(Permission.GRANT_ACCESS));
        Faults faults = new Faults();
        if (companies.isEmpty()) {
            faults.add("companies", "Choose at least one company.");
        }
        String name = faults.name("invitee", invitee);
        if (role == null) {
            faults.add("role", "A role is needed: viewer, editor or admin.");
        }
        faults.refuseIfAny();
        CompanySecret secret = CompanySecret.create(companies.get(0).companyId());
        UUID id = Ids.next();
        List<Integer> others = companies.stream().skip(1).map(Actor::companyId).toList();
        companies.forEach(actor -> database.run(actor.companyId(), tx -> {
            Makers.Maker maker = Makers.of(tx, actor);
            tx.update("""
                    with expired as (delete from member_invitation where company_id = :company and expires_at <= :now)
                    insert into member_invitation (company_id, id, hash, invitee, issuer, maker_id, maker_token, role, expires_at, also)
                            values (:company, :id, :hash, :invitee, :issuer, :makerId, :makerToken, :role, :expires, :also)""")
                    .bindArray("also", Integer.class, actor.companyId() == secret.company() ? others : List.of())
                    .bind("id", id)
                    .bind("hash", secret.hash())
                    .bind("invitee", name)
                    .bind("issuer", actor.caller().signature())
                    .bindMethods(maker)
                    .bind("role", role)
                    .bind("expires", tx.now().plus(INVITATION_LIFE))
                    .execute();
            Audit.record(tx, actor.caller(), "Invited as " + Text.word(requireNonNull(role)), name);
        }));
        return new Issued(id, secret.text());
    }

    public void withdraw(Actor actor, String id) {
        actor.require(Permission.GRANT_ACCESS);
        database.run(actor.companyId(), tx -> {
            String invitee = Ids.parse(id)
                    .flatMap(uuid -> tx.query(
                                    "delete from member_invitation where company_id = :company and id = :id returning invitee")
                            .bind("id", uuid)
                            .mapTo(String.class)
                            .findOne())
                    .orElseThrow(() -> Refusal.notFound("invitation", id));
            Audit.record(tx, actor.caller(), "Withdrew an invitation", invitee);
        });
    }

    public Welcome inspect(String link) {
        CompanySecret secret = CompanySecret.parse(link).orElseThrow(Accounts::spentLink);
        Open first = open(secret.company(), secret).orElseThrow(Accounts::spentLink);
        return new Welcome(
                database.in(secret.company(), Companies::current),
                first.role,
                first.also.stream()
                        .filter(other -> open(other, secret).isPresent())
                        .map(other -> database.in(other, Companies::current))
                        .toList());
    }

    private record Open(Role role, List<Integer> also) {}

    private Optional<Open> open(int company, CompanySecret secret) {
        return database.in(
                company,
                tx -> tx.query(
                                "select role, also from member_invitation where company_id = :company and hash = :hash and expires_at > :now")
                        .bind("hash", secret.hash())
                        .mapTo(Open.class)
                        .findOne());
    }

    public void join(String link, Account account) {
        join(link, tx -> account);
    }

    public Account join(String link, Accounts.Applicant applicant) {
        return join(link, tx -> Accounts.insert(tx, applicant, false));
    }

    public Account join(String link, Provider.Identity newcomer) {
        return join(link, tx -> Identities.create(tx, newcomer));
    }

    private Account join(String link, Function<Tx, Account> joiner) {
        CompanySecret secret = CompanySecret.parse(link).orElseThrow(Accounts::spentLink);
        List<Company> others = inspect(link).others();
        Account account =
                database.in(secret.company(), tx -> use(tx, secret, joiner)).orElseThrow(Accounts::spentLink);
        others.forEach(other -> database.run(other.id(), tx -> use(tx, secret, any -> account)));
        return account;
    }

    private static Optional<Account> use(Tx tx, CompanySecret secret, Function<Tx, Account> joiner) {
        return tx.query(
                        "delete from member_invitation where company_id = :company and hash = :hash and expires_at > :now returning *")
                .bind("hash", secret.hash())
                .mapTo(Invitation.class)
                .findOne()
                .map(used -> {
                    Account account = joiner.apply(tx);
                    Audit.record(
                            tx,
                            new Caller.Person(account),
                            "Joined as %s, by the invitation that %s made for %s"
                                    .formatted(
                                            Text.word(admit(tx, account, used.role)),
                                            used.issuer,
                                            Text.quote(used.invitee)),
                            account.signature());
                    return account;
                });
    }

    /** It never takes power away, or the last admin could lose it by trying out a viewer's link. Returns the role that they have. */
    static Role admit(Tx tx, Account account, Role offered) {
        Role role = list(tx).stream()
                .filter(member -> member.id == account.id() && member.role.covers(offered))
                .map(Member::role)
                .findFirst()
                .orElse(offered);
        tx.update("""
                        insert into membership (company_id, account_id, role) values (:company, :account, :role)
                        on conflict (company_id, account_id) do update set role = excluded.role""").bind("account", account.id()).bind("role", role).execute();
        return role;
    }

    /** Gives a member another role, or with none removes them. What they have made, and that gives more than they have left, ends; it is returned. */
    public List<Makers.Way> assign(Actor actor, String memberId, @Nullable Role role, @Nullable String seenWays) {
        actor.require(Permission.GRANT_ACCESS);
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            List<Member> members = list(tx);
            Member member = members.stream()
                    .filter(m -> Long.toString(m.id).equals(memberId))
                    .findFirst()
                    .orElseThrow(() -> Refusal.notFound("member", memberId));
            if (member.role == role) {
                return List.of();
            }
            if (member.role == Role.ADMIN
                    && !actor.caller().operator()
                    && members.stream().filter(m -> m.role == Role.ADMIN).count() == 1) {
                throw Refusal.conflict(
                        "%s is the only admin. Make someone else an admin first.".formatted(member.name));
            }
            if (seenWays != null && !seenWays.equals(Expected.tagOf(Makers.waysOf(tx, member.account())))) {
                throw Refusal.conflict(
                        "The tokens and invitations of %s have changed since this page was shown, so nothing was done. Look at them again."
                                .formatted(member.name));
            }
            if (role == null) {
                tx.update("delete from membership where company_id = :company and account_id = :account")
                        .bind("account", member.id)
                        .execute();
            } else {
                tx.update("update membership set role = :role where company_id = :company and account_id = :account")
                        .bind("account", member.id)
                        .bind("role", role)
                        .execute();
            }
            Audit.record(
                    tx,
                    actor.caller(),
                    role == null
                            ? "Removed a member"
                            : "Changed a role from %s to %s".formatted(Text.word(member.role), Text.word(role)),
                    member.account().signature());
            return role != null && role.covers(member.role)
                    ? List.of()
                    : Makers.endAbove(tx, actor.caller(), member.account(), role);
        });
    }

    /** Narrows what a member may edit and approve to some tables. Their tokens are narrowed with them. */
    public void narrow(Actor actor, String memberId, People.Scope scope, String inWords) {
        actor.require(Permission.GRANT_ACCESS);
        database.run(actor.companyId(), tx -> {
            Member member = get(tx, memberId);
            if (People.of(tx, actor.caller()).equals(People.of(member.account()))) {
                throw new Refusal(Refusal.Kind.FORBIDDEN, "Your own tables are for another admin to choose.");
            }
            tx.update("""
                    update membership set edits = case when :allEdits then null else cast(:edits as integer[]) end,
                                          approves = case when :allApproves then null else cast(:approves as integer[]) end
                    where company_id = :company and account_id = :account""")
                    .bind("allEdits", scope.edits() == null)
                    .bindArray("edits", Long.class, requireNonNullElse(scope.edits(), List.of()))
                    .bind("allApproves", scope.approves() == null)
                    .bindArray("approves", Long.class, requireNonNullElse(scope.approves(), List.of()))
                    .bind("account", member.id)
                    .execute();
            Audit.record(
                    tx,
                    actor.caller(),
                    "Chose a member's tables: " + inWords,
                    member.account().signature());
        });
    }

    public static Member get(Tx tx, String id) {
        return list(tx).stream()
                .filter(member -> Long.toString(member.id).equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("member", id));
    }

    /** For someone who is no longer an admin of every company. */
    static void endBeyondRole(Tx tx, Caller author, Account account) {
        tx.lockSetup();
        Makers.endAbove(
                tx,
                author,
                account,
                list(tx).stream()
                        .filter(member -> member.id == account.id())
                        .map(Member::role)
                        .findFirst()
                        .orElse(null));
    }
}
