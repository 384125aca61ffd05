package interco.data.record;

import interco.access.Actor;
import interco.access.Caller;
import interco.access.Intent;
import interco.access.People;
import interco.base.Json;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A supplier of records, as far as the writer must know it: who owns which fields.
 *
 * @param owner the words by which a refusal names it
 */
public record Source(long id, String code, String owner, Rules rules) {
    /** What a local edit of a supplied field does. */
    public enum LocalEdits {
        LOCKED,
        OVERRIDE,
        FREE
    }

    /** By table id, then by slot. A slot that isn't here is local. */
    @Json.Stored(often = true)
    public record Rules(Map<Long, Map<Integer, LocalEdits>> tables) {}

    public Map<Integer, LocalEdits> rulesFor(Table table) {
        return rules.tables.getOrDefault(table.id(), Map.of());
    }

    public static Map<Long, Source> all(Tx tx) {
        return tx.query("select id, code, owner, rules from source where company_id = :company")
                .mapTo(Source.class)
                .collectToMap(Source::id, source -> source);
    }

    public static long create(Tx tx, String code, String owner) {
        return tx.query(
                        "insert into source (company_id, code, owner, rules) values (:company, :code, :owner, '{\"tables\": {}}') returning id")
                .bind("code", code)
                .bind("owner", owner)
                .mapTo(Long.class)
                .one();
    }

    public static void setRules(Tx tx, long id, Rules rules) {
        tx.update("update source set rules = cast(:rules as jsonb) where company_id = :company and id = :id")
                .bind("id", id)
                .bind("rules", Json.write(rules))
                .execute();
    }

    public static void rename(Tx tx, long id, String owner) {
        tx.update("update source set owner = :owner where company_id = :company and id = :id")
                .bind("id", id)
                .bind("owner", owner)
                .execute();
    }

    /** Notes who has set some up, and so can't approve what they propose. The operator's token is no person. */
    public static void keep(Tx tx, Actor actor, List<Long> ids) {
        Intent.Granted granted = actor.intent().granted();
        // Set-up that needed approval is carried out as its approver, and is still its author's.
        tx.update("""
                update source set keeper = coalesce((select person from proposal where company_id = :company and id = :proposal), :keeper)
                where company_id = :company and id = any (:ids)""")
                .bindArray("ids", Long.class, ids)
                .bindByType("proposal", granted == null ? null : granted.proposal(), UUID.class)
                .bind("keeper", actor.caller() instanceof Caller.OperatorToken ? null : People.of(tx, actor.caller()))
                .execute();
    }

    /** No record may still name it. */
    public static void remove(Tx tx, long id) {
        tx.update("delete from source where company_id = :company and id = :id")
                .bind("id", id)
                .execute();
    }
}
