package interco.data.table;

import static java.util.Objects.requireNonNullElse;

import interco.db.Tx;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a topic or a subscription needs of a table.
 *
 * @param name the user, in words
 * @param slots the fields that must stay; one that only reads them needs their types to stay as well
 * @param feeds whether it writes the table's records, and so needs the key to stay
 * @param shown the fields that it lets others see, where that is not all
 */
public record TableUse(
        long tableId,
        String name,
        List<Integer> slots,
        boolean feeds,
        @Nullable List<Integer> shown) {
    public boolean hidesSomeOf(List<Field> fields) {
        return shown != null && fields.stream().anyMatch(field -> !shown.contains(field.slot()));
    }
    /** Replaces all the uses of one user. */
    public static void declare(Tx tx, String kind, long user, List<TableUse> uses) {
        tx.update("delete from table_use where company_id = :company and user_kind = :kind and user_id = :user")
                .bind("kind", kind)
                .bind("user", user)
                .execute();
        for (TableUse use : uses) {
            tx.update("""
                    insert into table_use (company_id, table_id, user_kind, user_id, name, slots, feeds, shown)
                    values (:company, :table, :kind, :user, :name, :slots, :feeds, nullif(cast(:shown as integer[]), '{}'))""")
                    .bind("table", use.tableId)
                    .bind("kind", kind)
                    .bind("user", user)
                    .bind("name", use.name)
                    .bindArray("slots", Integer.class, use.slots)
                    .bind("feeds", use.feeds)
                    .bindArray("shown", Integer.class, requireNonNullElse(use.shown, List.of()))
                    .execute();
        }
    }

    public static List<TableUse> of(Tx tx, Table table) {
        return tx.query(
                        "select table_id, name, slots, feeds, shown from table_use where company_id = :company and table_id = :table order by name")
                .bind("table", table.id())
                .mapTo(TableUse.class)
                .list();
    }

    /** The ids of a table's users of one kind. */
    public static List<Long> users(Tx tx, String kind, Table table) {
        return tx.query(
                        "select user_id from table_use where company_id = :company and table_id = :table and user_kind = :kind")
                .bind("table", table.id())
                .bind("kind", kind)
                .mapTo(Long.class)
                .list();
    }
}
