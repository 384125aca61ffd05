package interco.source;

import static java.util.Objects.requireNonNull;

import interco.access.Company;
import interco.base.Ids;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.inbox.Posts;
import interco.secret.RotatingSecret;
import interco.source.format.Auth;
import interco.source.format.SourceSpec;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An outside system that posts to one table. Its id is that of its source; the schema explains the columns. */
public record WebhookSource(
        long id,
        String code,
        UUID uid,
        long tableId,
        SourceSpec spec,
        RotatingSecret secret,
        long received,
        @Nullable String firstTable) {
    /** Below this stand the sources' URLs. */
    public static final String PATH = "/hooks";

    public record Status(WebhookSource source, Table table, long waiting, long held) {}

    public String name() {
        return requireNonNull(spec.name());
    }

    public Auth auth() {
        return requireNonNull(spec.auth());
    }

    public String path(Company company) {
        return PATH + "/" + company.token() + "/" + uid;
    }

    public Table table(Tx tx) {
        return Catalog.of(tx).find(tableId).orElseThrow();
    }

    public Status status(Tx tx) {
        return new Status(this, table(tx), Posts.countWaiting(tx, id), Held.count(tx, id));
    }

    public static List<WebhookSource> all(Tx tx) {
        return tx.query("select * from webhook_source where company_id = :company order by code")
                .mapTo(WebhookSource.class)
                .list();
    }

    public static Optional<WebhookSource> find(Tx tx, String code) {
        return tx.query("select * from webhook_source where company_id = :company and code = :code")
                .bind("code", code)
                .mapTo(WebhookSource.class)
                .findOne();
    }

    public static WebhookSource get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("source", code));
    }

    static Optional<WebhookSource> byId(Tx tx, long id) {
        return tx.query("select * from webhook_source where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(WebhookSource.class)
                .findOne();
    }

    static Optional<WebhookSource> byUid(Tx tx, UUID uid) {
        return tx.query(
                        "select id, code, uid, table_id, spec, secret, received, first_table from webhook_source where company_id = :company and uid = :uid")
                .bind("uid", uid)
                .mapTo(WebhookSource.class)
                .findOne();
    }

    /** The sample that it was set up from. */
    public Optional<String> sample(Tx tx) {
        return tx.query(
                        "select sample from webhook_source where company_id = :company and id = :id and sample is not null")
                .bind("id", id)
                .mapTo(String.class)
                .findOne();
    }

    void keepSample(Tx tx, @Nullable String sample) {
        tx.update("update webhook_source set sample = :sample where company_id = :company and id = :id")
                .bind("sample", sample)
                .bind("id", id)
                .execute();
    }

    void noteFirstTable(Tx tx, @Nullable String name) {
        tx.update("update webhook_source set first_table = :name where company_id = :company and id = :id")
                .bind("name", name)
                .bind("id", id)
                .execute();
    }

    /** What its marks and held records go by. It is a hash, so that they outlast an erasure without telling anything. */
    UUID nameOf(String kind, String text) {
        String hash = Ids.hash(id + " " + kind + " " + text);
        return new UUID(Long.parseUnsignedLong(hash, 0, 16, 16), Long.parseUnsignedLong(hash, 16, 32, 16));
    }

    UUID originOf(String key) {
        return nameOf("key", tableId + " " + key);
    }
}
