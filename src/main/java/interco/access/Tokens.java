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
    public record Token(UUID id, String name, Role role, Instant createdAt) {}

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
                    tx.endWithNext();
                    return tx.queue(
                                    "select company_id, name, role from api_token where company_id = :company and hash = :hash")
                            .bind("hash", secret.hash())
                            .first(Caller.Token.class)
                            .get();
                }));
    }

    public static List<Token> list(Tx tx) {
        return tx.query(
                        "select id, name, role, created_at from api_token where company_id = :company order by created_at, id")
                .mapTo(Token.class)
                .list();
    }

    public Issued issue(Actor actor, @Nullable String name, @Nullable Role role) {
        Faults faults = new Faults();
        String checkedName = faults.name("name", name);
        if (role == null) {
            faults.add("role", "A role is needed: viewer, editor or admin.");
        }
        faults.refuseIfAny();
        CompanySecret secret = CompanySecret.create(actor.companyId());
        return database.in(actor.companyId(), tx -> {
            Issued issued = new Issued(Ids.next(), checkedName, requireNonNull(role), tx.now(), secret.text());
            tx.update(
                            "insert into api_token (company_id, id, hash, name, role, created_at) values (:company, :id, :hash, :name, :role, :now)")
                    .bind("id", issued.id)
                    .bind("hash", secret.hash())
                    .bind("name", checkedName)
                    .bind("role", role)
                    .execute();
            Audit.record(tx, actor.caller(), "Created an API token as " + Text.word(issued.role), checkedName);
            return issued;
        });
    }

    public void revoke(Actor actor, String id) {
        database.run(actor.companyId(), tx -> {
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
}
