package interco.access;

import static java.util.Objects.requireNonNull;

import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** API tokens. Each belongs to one company, is shown once and is stored hashed. */
public final class Tokens {
    /** The maker is not known of some that are older than the audit trail. */
    public record Token(
            UUID id,
            String name,
            Role role,
            Instant createdAt,
            @Nullable String maker) {}

    public record Issued(UUID id, String name, Role role, Instant createdAt, String token) {}

    private final Database database;
    private final @Nullable String operatorToken;

    public Tokens(Database database, @Nullable String operatorToken) {
        this.database = database;
        this.operatorToken = operatorToken;
    }

    public Optional<Caller> authenticate(String token) {
        if (operatorToken != null && Ids.sameSecret(token, operatorToken)) {
            return Optional.of(new Caller.OperatorToken());
        }
        return CompanySecret.parse(token)
                .flatMap(secret -> database.in(secret.company(), tx -> {
                    return tx.query(
                                    "select company_id, id, role, name || case when ordinal > 1 then ' (' || ordinal || ')' else '' end as name from api_token where company_id = :company and hash = :hash")
                            .bind("hash", secret.hash())
                            .mapTo(Caller.Token.class)
                            .findOne();
                }));
    }

    public static List<Token> list(Tx tx) {
        return tx.query(
                        "select id, name, role, created_at, maker from api_token where company_id = :company order by created_at, id")
                .mapTo(Token.class)
                .list();
    }

    public Issued issue(Actor actor, @Nullable String name, @Nullable Role role) {
        actor.require(Permission.GRANT_ACCESS);
        Faults faults = new Faults();
        String checkedName = faults.name("name", name);
        if (role == null) {
            faults.add("role", "A role is needed: viewer, editor or admin.");
        }
        faults.refuseIfAny();
        CompanySecret secret = CompanySecret.create(actor.companyId());
        return database.in(actor.companyId(), tx -> {
            Makers.Maker maker = Makers.of(tx, actor);
            Issued issued = new Issued(Ids.next(), checkedName, requireNonNull(role), tx.now(), secret.text());
            tx.update("""
                            insert into api_token (company_id, id, hash, name, role, created_at, maker, maker_id, maker_token, person, ordinal)
                    select :company, :id, :hash, :name, :role, :now, :maker, :makerId, :makerToken, :person, count(*) + 1 from audit_entry
                            where company_id = :company and subject = :name and starts_with(action, 'Created an API token')""")
                    .bindMethods(maker)
                    .bind("maker", actor.caller().signature())
                    .bind("id", issued.id)
                    .bind("person", People.ofToken(tx, actor.caller(), issued.id))
                    .bind("hash", secret.hash())
                    .bind("name", checkedName)
                    .bind("role", role)
                    .execute();
            Audit.record(tx, actor.caller(), "Created an API token as " + Text.word(issued.role), checkedName);
            return issued;
        });
    }

    /** What it has made ends with it. */
    public void revoke(Actor actor, String id) {
        actor.require(Permission.GRANT_ACCESS);
        database.run(actor.companyId(), tx -> {
            tx.lockSetup();
            Ids.parse(id).ifPresent(token -> Makers.endWith(tx, actor.caller(), token));
            String name = Ids.parse(id)
                    .flatMap(uuid -> tx.query(
                                    "delete from api_token where company_id = :company and id = :id returning name")
                            .bind("id", uuid)
                            .mapTo(String.class)
                            .findOne())
                    .orElseThrow(() -> Refusal.notFound("token", id));
            Audit.record(tx, actor.caller(), "Revoked an API token", name);
        });
    }

    /** Makes the caller its maker, so that it outlasts the one before. What it has made so far does not. */
    public void takeOver(Actor actor, String id) {
        actor.require(Permission.GRANT_ACCESS);
        database.run(actor.companyId(), tx -> {
            Makers.Maker maker = Makers.of(tx, actor);
            if (Ids.parse(id)
                    .filter(token -> Makers.descendsFrom(tx, actor.caller(), token))
                    .isPresent()) {
                throw Refusal.conflict("A token can't take over itself, nor one through which it was made.");
            }
            String name = Ids.parse(id)
                    .flatMap(uuid -> tx.query(
                                    "update api_token set maker = :maker, maker_id = :makerId, maker_token = :makerToken, person = :person where company_id = :company and id = :id returning name")
                            .bindMethods(maker)
                            .bind("maker", actor.caller().signature())
                            .bind("person", People.ofToken(tx, actor.caller(), uuid))
                            .bind("id", uuid)
                            .mapTo(String.class)
                            .findOne())
                    .orElseThrow(() -> Refusal.notFound("token", id));
            Audit.record(tx, actor.caller(), "Took over an API token", name);
        });
    }
}
