package interco.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Json;
import interco.data.RecordSql.Form;
import interco.db.ArrayArgument;
import interco.db.Queued;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Stores records, many to a statement. */
final class RecordRows {
    /** Up to this many rows go along with the transaction's next statement. A round trip would cost more than they do. */
    private static final int FEW = 20;

    /** What the rows of one statement have in common. */
    private record Kind(
            DataRecord.Status status,
            @Nullable Long source,
            @Nullable Long named,
            boolean recheck) {
        static Kind of(DataRecord record) {
            Provenance from = record.provenance();
            return from == null
                    ? new Kind(record.status(), null, null, false)
                    : new Kind(record.status(), from.source(), from.named(), from.recheck());
        }

        Queued bind(Queued statement) {
            return statement
                    .bind("status", RecordColumns.letter(status))
                    .bind("source", source)
                    .bind("named", named)
                    .bind("recheck", recheck);
        }

        /** As {@code equals}, which costs much more until the optimizing compiler has come to it. */
        boolean is(Kind other) {
            return status == other.status
                    && Objects.equals(source, other.source)
                    && Objects.equals(named, other.named)
                    && recheck == other.recheck;
        }
    }

    private RecordRows() {}

    /** Frees keys first, so that records can swap them in spite of the unique index. */
    static void freeKeys(Tx tx, Table table, List<String> keys) {
        if (!keys.isEmpty()) {
            tx.update("""
                    update record set key = null, sort_key = null, plain_key = null where ctid = any (array(
                        select r.ctid from unnest(:keys) as freed (key), lateral (
                            select ctid from record where company_id = :company and table_id = :table and key = freed.key limit 1) r))""")
                    .bind("table", table.id())
                    .bindArray("keys", String.class, keys)
                    .execute();
        }
    }

    static void insert(Tx tx, Table table, List<DataRecord> records) {
        byKind(records).forEach((kind, rows) -> {
            Form form = formOf(table, rows);
            bind(tx.queue(form.insert), form, table, kind, rows).send();
            if (rows.size() > FEW) {
                tx.flush();
            }
        });
    }

    /** Many rows are first sought where they were read. One has moved if the transaction has changed it since. */
    static void update(Tx tx, Table table, List<DataRecord> records) {
        if (records.size() == 1) {
            updateOne(tx, table, records.get(0));
            return;
        }
        byKind(records).forEach((kind, rows) -> {
            Form form = formOf(table, rows);
            if (rows.size() <= FEW
                    || bind(tx.queue(form.updateByPlace), form, table, kind, rows)
                                    .bind("place", places(rows))
                                    .count()
                                    .get()
                            != rows.size()) {
                bind(tx.queue(form.updateById), form, table, kind, rows)
                        .bind("rows", rows.size())
                        .send();
            }
        });
    }

    private static void updateOne(Tx tx, Table table, DataRecord row) {
        Kind.of(row)
                .bind(tx.queue(RecordSql.UPDATE_ONE))
                .bind("rows", 1)
                .bind("table", table.id())
                .bind("id", row.id())
                .bind("key", row.key())
                .bind("version", row.version())
                .bind("vals", new String(row.values().stored(), UTF_8))
                .bind("trigrams", TextSearch.trigrams(row.values().stored()))
                .bind("changedAt", row.changedAt())
                .bind("lastBatch", row.lastBatch())
                .bind("path", path(row))
                .bind("origin", strayOrigin(table, row))
                .bind("alias", alias(row))
                .bind("deviations", deviations(row))
                .bind("sortKey", KeyOrder.of(table).sortKey(row.key()))
                .bind("plainKey", Keys.plainIfOther(row.key()))
                .send();
    }

    private static Map<Kind, List<DataRecord>> byKind(List<DataRecord> records) {
        Map<Kind, List<DataRecord>> kinds = new LinkedHashMap<>();
        Kind last = null;
        List<DataRecord> rows = new ArrayList<>();
        for (DataRecord record : records) {
            Kind kind = Kind.of(record);
            if (last == null || !kind.is(last)) {
                last = kind;
                rows = kinds.computeIfAbsent(kind, unknown -> new ArrayList<>());
            }
            rows.add(record);
        }
        return kinds;
    }

    private static Form formOf(Table table, List<DataRecord> rows) {
        if (!KeyOrder.of(table).isAsSpelled()) {
            return Form.FULL;
        }
        DataRecord first = rows.get(0);
        for (DataRecord row : rows) {
            if (row.lastBatch() != first.lastBatch()
                    || !Objects.equals(path(row), path(first))
                    || strayOrigin(table, row) != null
                    || alias(row) != null
                    || deviations(row) != null
                    || Keys.plainIfOther(row.key()) != null) {
                return Form.FULL;
            }
        }
        return Form.PLAIN;
    }

    private static @Nullable String path(DataRecord row) {
        return row.provenance() == null ? null : row.provenance().path();
    }

    private static @Nullable String alias(DataRecord row) {
        return row.provenance() == null ? null : row.provenance().alias();
    }

    private static @Nullable String deviations(DataRecord row) {
        return row.provenance() == null || row.provenance().deviations().isNone()
                ? null
                : Json.write(row.provenance().deviations());
    }

    private static @Nullable UUID strayOrigin(Table table, DataRecord row) {
        Provenance from = row.provenance();
        return from == null || row.id().equals(table.copyId(from.origin())) ? null : from.origin();
    }

    private static ArrayArgument places(List<DataRecord> rows) {
        ArrayArgument places = ArrayArgument.ofPlaces(rows.size());
        rows.forEach(row -> places.addPlace(row.place()));
        return places;
    }

    private static ArrayArgument unlessAllAlike(List<DataRecord> rows, ToLongFunction<DataRecord> column) {
        long first = column.applyAsLong(rows.get(0));
        if (rows.stream().allMatch(row -> column.applyAsLong(row) == first)) {
            return ArrayArgument.ofNumbers(0);
        }
        ArrayArgument numbers = ArrayArgument.ofNumbers(rows.size());
        rows.forEach(row -> numbers.addNumber(column.applyAsLong(row)));
        return numbers;
    }

    private static Queued bind(Queued statement, Form form, Table table, Kind kind, List<DataRecord> rows) {
        int bytes = 0;
        for (DataRecord row : rows) {
            bytes += row.values().stored().length;
        }
        ArrayArgument ids = ArrayArgument.ofIds(rows.size());
        ArrayArgument keys = ArrayArgument.ofTexts(rows.size(), 16 * rows.size());
        ArrayArgument values = ArrayArgument.ofTexts(rows.size(), bytes);
        ArrayArgument trigrams = ArrayArgument.ofNumbers(rows.size());
        rows.forEach(row -> {
            ids.addId(row.id());
            keys.addText(row.key());
            values.addUtf8(row.values().stored());
            trigrams.addNumber(TextSearch.trigrams(row.values().stored()));
        });
        DataRecord first = rows.get(0);
        kind.bind(statement)
                .bind("table", table.id())
                .bind("id", ids)
                .bind("key", keys)
                .bind("firstVersion", first.version())
                .bind("version", unlessAllAlike(rows, DataRecord::version))
                .bind("vals", values)
                .bind("trigrams", trigrams)
                .bind("firstChangedAt", first.changedAt())
                .bind("changedAt", unlessAllAlike(rows, DataRecord::changedAt));
        return form == Form.FULL
                ? withRare(statement, table, rows)
                : statement.bind("lastBatch", first.lastBatch()).bind("path", path(first));
    }

    private static Queued withRare(Queued statement, Table table, List<DataRecord> rows) {
        KeyOrder order = KeyOrder.of(table);
        ArrayArgument batches = ArrayArgument.ofNumbers(rows.size());
        ArrayArgument paths = ArrayArgument.ofTexts(rows.size(), 0);
        ArrayArgument origins = ArrayArgument.ofIds(rows.size());
        ArrayArgument aliases = ArrayArgument.ofTexts(rows.size(), 0);
        ArrayArgument deviations = ArrayArgument.ofTexts(rows.size(), 0);
        ArrayArgument sortKeys = ArrayArgument.ofTexts(rows.size(), 0);
        ArrayArgument plainKeys = ArrayArgument.ofTexts(rows.size(), 0);
        for (DataRecord row : rows) {
            sortKeys.addText(order.sortKey(row.key()));
            plainKeys.addText(Keys.plainIfOther(row.key()));
            batches.addNumber(row.lastBatch());
            paths.addText(path(row));
            origins.addId(strayOrigin(table, row));
            aliases.addText(alias(row));
            deviations.addText(deviations(row));
        }
        return statement
                .bind("lastBatches", batches)
                .bind("paths", paths)
                .bind("origins", origins)
                .bind("aliases", aliases)
                .bind("deviations", deviations)
                .bind("sortKeys", sortKeys)
                .bind("plainKeys", plainKeys);
    }
}
