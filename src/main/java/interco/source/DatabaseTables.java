package interco.source;

import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.db.Tx;
import interco.doubt.Doubt;
import interco.intake.held.PostedOffer;
import interco.source.format.RowChange;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which of a database's tables a source takes rows of. Debezium posts all that it captures to one address. */
final class DatabaseTables {
    enum Verdict {
        TAKEN,
        PASSED_OVER,
        UNKNOWN
    }

    private final Tx tx;
    private final WebhookSource source;
    private final Map<String, Boolean> chosen;
    private @Nullable String first;

    DatabaseTables(Tx tx, WebhookSource source) {
        this.tx = tx;
        this.source = source;
        chosen = requireNonNullElse(source.spec().databaseTables(), Map.of());
        first = source.firstTable();
    }

    /** Where none is chosen, the first whose row has a key is the source's table from then on. */
    Verdict judge(String table, boolean hasKey) {
        Optional<Boolean> choice = chosen.entrySet().stream()
                .filter(one -> RowChange.isSameTable(one.getKey(), table))
                .max(Comparator.comparing(one -> one.getKey().length()))
                .map(Map.Entry::getValue);
        if (choice.isPresent()) {
            return choice.get() ? Verdict.TAKEN : Verdict.PASSED_OVER;
        }
        if (chosen.containsValue(true)) {
            return Verdict.UNKNOWN;
        }
        if (first == null && hasKey) {
            first = table;
            source.noteFirstTable(tx, table);
        }
        return first == null || RowChange.isSameTable(first, table) ? Verdict.TAKEN : Verdict.UNKNOWN;
    }

    static Posted held(Posted row, String table) {
        String why = "it is a row of %s, which is not the table that this source takes".formatted(Text.quote(table));
        return row.refused(why, List.of(new PostedOffer.Doubted(Doubt.OTHER_TABLE, null, table, false, why)));
    }
}
