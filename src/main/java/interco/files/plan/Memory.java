package interco.files.plan;

import interco.base.Json;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Tx;
import interco.files.read.HeaderFinder;
import interco.files.spelling.DateOrder;
import interco.files.spelling.DecimalMark;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was chosen in earlier imports into a table.
 *
 * @param fields a field's code by loosely spelled header; an empty one for a column that was left out
 * @param marks by field code, as are the orders
 */
@Json.Stored
public record Memory(
        Map<String, String> fields,
        Map<String, DecimalMark> marks,
        Map<String, DateOrder> orders,
        @Nullable String timeZone,
        boolean nullAsEmpty) {
    static final Memory BLANK = new Memory(Map.of(), Map.of(), Map.of(), null, false);
    private static final int MOST_HEADERS = 5000;

    static Memory of(Tx tx, Table table) {
        return tx.query("select choices from import_memory where company_id = :company and table_id = :table")
                .bind("table", table.id())
                .mapTo(Memory.class)
                .findOne()
                .orElse(BLANK);
    }

    /** Adds what was said, not what was detected: the next file may be written another way. */
    public static void keep(Tx tx, Table table, SheetPlan plan) {
        Memory before = of(tx, table);
        Choices choices = plan.choices();
        Map<String, String> fields = new HashMap<>(before.fields.size() < MOST_HEADERS ? before.fields : Map.of());
        Map<String, DecimalMark> marks = new HashMap<>(before.marks);
        Map<String, DateOrder> orders = new HashMap<>(before.orders);
        for (SheetPlan.Binding binding : plan.bindings()) {
            String column = binding.column().name();
            Field field = binding.field();
            if (choices.given().containsKey("column." + column)
                    && !binding.column().header().isEmpty()) {
                fields.put(HeaderFinder.loosely(column), field == null ? "" : field.code());
            }
            if (field != null) {
                Spellings.chosen(choices, "decimal", column, DecimalMark.class)
                        .ifPresent(mark -> marks.put(field.code(), mark));
                Spellings.chosen(choices, "dates", column, DateOrder.class)
                        .ifPresent(order -> orders.put(field.code(), order));
            }
        }
        Memory after = new Memory(
                fields,
                marks,
                orders,
                choices.one("timeZone").orElse(before.timeZone),
                choices.flag("nullAsEmpty").orElse(before.nullAsEmpty));
        if (!after.equals(before)) {
            tx.update("""
                    insert into import_memory (company_id, table_id, choices) values (:company, :table, cast(:choices as jsonb))
                    on conflict (company_id, table_id) do update set choices = excluded.choices""")
                    .bind("table", table.id())
                    .bind("choices", Json.write(after))
                    .execute();
        }
    }
}
