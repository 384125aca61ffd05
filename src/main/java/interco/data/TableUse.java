package interco.data;

import interco.db.Tx;
import java.util.List;

/**
 * What a topic or a subscription needs of a table.
 *
 * @param name the user, in words
 * @param slots the fields that must stay; one that only reads them needs their types to stay as well
 * @param feeds whether it writes the table's records, and so needs the key to stay
 */
public record TableUse(long tableId, String name, List<Integer> slots, boolean feeds) {
    /** Replaces all the uses of one user. */
    public static void declare(Tx tx, String kind, long user, List<TableUse> uses) {
        tx.update("delete from table_use where company_id = :company and user_kind = :kind and user_id = :user")
                .bind("kind", kind)
                .bind("user", user)
                .execute();
        for (TableUse use : uses) {
            tx.update("""
                    insert into table_use (company_id, table_id, user_kind, user_id, name, slots, feeds)
                    values (:company, :table, :kind, :user, :name, :slots, :feeds)""")
                    .bind("table", use.tableId)
                    .bind("kind", kind)
                    .bind("user", user)
                    .bind("name", use.name)
                    .bindArray("slots", Integer.class, use.slots)
                    .bind("feeds", use.feeds)
                    .execute();
        }
    }

    public static List<TableUse> of(Tx tx, Table table) {
        return tx.query(
                        "select table_id, name, slots, feeds from table_use where company_id = :company and table_id = :table order by name")
                .bind("table", table.id())
                .mapTo(TableUse.class)
                .list();
    }
}
