package interco.access;

import interco.base.Json;
import interco.base.Slice;
import interco.db.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A company's trail of changes to set-up, roles, tokens and secrets, and of all that the operator does in it. */
public final class Audit {
    public record Entry(
            long id,
            Instant at,
            String author,
            boolean operator,
            String action,
            String subject,
            @Nullable String before,
            @Nullable String after) {}

    /** Each part may be left out. The text is looked for in the action and its subject, in any case, and so is the author in a signature, unless it is a whole one. */
    public record Search(
            @Nullable Instant from,
            @Nullable Instant until,
            @Nullable String author,
            @Nullable String text) {
        public static final Search ALL = new Search(null, null, null, null);
    }

    private Audit() {}

    public static void record(Tx tx, Caller caller, String action, String subject) {
        insert(tx, caller.signature(), caller.operator(), action, subject, null, null);
    }

    /** For what another company did to this one, such as ending a link. */
    public static void recordParty(Tx tx, String party, String action, String subject) {
        insert(tx, "Party " + party, false, action, subject, null, null);
    }

    /** Records that a piece of set-up was created, changed or removed; nothing if it is as it was. */
    public static void change(
            Tx tx, Caller caller, String noun, String subject, @Nullable Object before, @Nullable Object after) {
        if (!Objects.equals(before, after)) {
            String verb = before == null ? "Created " : after == null ? "Removed " : "Changed ";
            insert(tx, caller.signature(), caller.operator(), verb + noun, subject, before, after);
        }
    }

    public static Slice<Entry> list(Tx tx, Search search, Slice.Request page) {
        return page.cut(
                tx.query("""
                                select id, at, author, operator, action, subject, before, after from audit_entry
                                where company_id = :company and id < :after
                                  and coalesce(at >= :from, true) and coalesce(at < :until, true)
                                  and coalesce(author = :author or (strpos(lower(author), lower(:author)) > 0
                                      and not exists (select from audit_entry where company_id = :company and author = :author)), true)
                                  and coalesce(strpos(lower(action || ': ' || subject), lower(:text)) > 0, true)
                                order by id desc limit :limit""")
                        .bindMethods(search)
                        .bind("after", page.afterOr(Long.MAX_VALUE))
                        .bind("limit", page.fetch())
                        .mapTo(Entry.class)
                        .list(),
                Entry::id);
    }

    public static List<String> authors(Tx tx) {
        return tx.query("select distinct author from audit_entry where company_id = :company order by author")
                .mapTo(String.class)
                .list();
    }

    public static boolean mentions(Tx tx, String subject) {
        return tx.query("select exists (select from audit_entry where company_id = :company and subject = :subject)")
                .bind("subject", subject)
                .mapTo(Boolean.class)
                .one();
    }

    private static void insert(
            Tx tx,
            String author,
            boolean operator,
            String action,
            String subject,
            @Nullable Object before,
            @Nullable Object after) {
        tx.update("""
                insert into audit_entry (company_id, at, author, operator, action, subject, before, after)
                values (:company, :now, :author, :operator, :action, :subject, :before, :after)""")
                .bind("author", author)
                .bind("operator", operator)
                .bind("action", action)
                .bind("subject", subject)
                .bind("before", before == null ? null : Json.write(before))
                .bind("after", after == null ? null : Json.write(after))
                .execute();
    }
}
