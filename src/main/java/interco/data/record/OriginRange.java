package interco.data.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Ids;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The records whose ids at their origin lie from one id up to another, which is left out, or to the end. */
public record OriginRange(UUID from, @Nullable UUID until) {
    public static final OriginRange ALL = new OriginRange(Records.FIRST_ID, null);

    private static final String PAGE = """
            select %s from record
            where company_id = :company and table_id = :table and status = 'a' and %s limit :limit""";

    /** A copy's id has the first half of its origin's, so the index on ids finds all but those whose origin is stored. */
    private static final String BY_ID = PAGE.formatted(
            RecordColumns.ALL, "id > :after and id between :least and :most and origin is null order by id");

    private static final String BY_ORIGIN =
            PAGE.formatted(RecordColumns.ALL, "origin > :after and origin between :least and :most order by origin");

    public boolean has(UUID origin) {
        return Ids.ORDER.compare(origin, from) >= 0 && (until == null || Ids.ORDER.compare(origin, until) < 0);
    }

    /** No id of the range is greater. */
    public UUID most() {
        return requireNonNullElse(until, Ids.LAST);
    }

    /** Hands over those that are {@linkplain DataRecord#offeredAs offered}, page by page and in no order. */
    public void scan(Tx tx, Table table, Consumer<List<DataRecord>> reader) {
        scan(
                tx,
                table,
                BY_ID,
                new UUID(from.getMostSignificantBits(), 0),
                new UUID(most().getMostSignificantBits(), -1),
                DataRecord::id,
                reader);
        scan(
                tx,
                table,
                BY_ORIGIN,
                from,
                most(),
                record -> requireNonNull(record.provenance()).origin(),
                reader);
    }

    private void scan(
            Tx tx,
            Table table,
            String sql,
            UUID least,
            UUID most,
            Function<DataRecord, UUID> place,
            Consumer<List<DataRecord>> reader) {
        UUID after = Records.FIRST_ID;
        while (true) {
            List<DataRecord> page = Records.bounded(
                    tx,
                    table,
                    Records.PAGE,
                    tx.query(sql)
                            .bind("table", table.id())
                            .bind("after", after)
                            .bind("least", least)
                            .bind("most", most));
            if (page.isEmpty()) {
                return;
            }
            after = place.apply(page.get(page.size() - 1));
            reader.accept(page.stream()
                    .filter(record -> Optional.ofNullable(record.offeredAs())
                            .filter(this::has)
                            .isPresent())
                    .toList());
        }
    }
}
