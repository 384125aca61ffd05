package interco.data;

import interco.base.Json;
import interco.base.Text;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** Stores records, many to a statement. */
final class RecordRows {
    /** An array that would tell nothing is sent empty, which reads as nulls. */
    private static final String GIVEN = """
            (select unnest(:id) as id, unnest(:place) as place, unnest(:key) as key, unnest(:version) as version,
                    unnest(:vals) as vals, unnest(:trigrams) as trigrams,
                    unnest(:changedAt) as changed_at, unnest(:origin) as origin%s) as given""";

    /** What is the same for most rows is given once, unless some row has what is rare. */
    private enum Form {
        PLAIN("", ":lastBatch, :path, null, null, null"),
        FULL(
                ", unnest(:lastBatches) as last_batch, unnest(:paths) as path, unnest(:aliases) as alias, unnest(:deviations) as deviations, unnest(:sortKeys) as sort_key",
                "given.last_batch, given.path, given.alias, cast(given.deviations as jsonb), given.sort_key");

        private final String insert;
        private final String updateByPlace;
        private final String updateById;

        Form(String arrays, String rare) {
            String given = GIVEN.formatted(arrays);
            String columns =
                    "key, version, vals, trigrams, changed_at, origin, status, source_id, named, recheck, stray, last_batch, path, alias, deviations, sort_key";
            String values =
                    "given.key, coalesce(given.version, :firstVersion), given.vals, given.trigrams, coalesce(given.changed_at, :firstChangedAt), given.origin, :status, :source, :named, :recheck, :stray, "
                            + rare;
            insert = "insert into record (company_id, table_id, id, %s) select :company, :table, id, %s from %s"
                    .formatted(columns, values, given);
            String update = "update record set (%s) = (%s) from %s".formatted(columns, values, given);
            // "is not distinct from" keeps the planner from going by an index.
            updateByPlace = update
                    + " where record.ctid = given.place and record.id is not distinct from given.id and record.table_id is not distinct from :table";
            updateById = update + """
                    , lateral (select ctid from record where company_id = :company and table_id = :table and id = given.id limit 1) found
                    where record.ctid = found.ctid""";
        }
    }

    /** What the rows of one statement have in common. */
    private record Kind(DataRecord.Status status, @Nullable Long source, long named, boolean recheck, boolean stray) {
        static Kind of(Table table, DataRecord record) {
            Provenance from = record.provenance();
            return from == null
                    ? new Kind(record.status(), null, 0, false, false)
                    : new Kind(
                            record.status(),
                            from.source(),
                            from.named(),
                            from.recheck(),
                            !record.id().equals(table.copyId(from.origin())));
        }

        /** As {@code equals}, which costs much more until the optimizing compiler has come to it. */
        boolean is(Kind other) {
            return status == other.status
                    && Objects.equals(source, other.source)
                    && named == other.named
                    && recheck == other.recheck
                    && stray == other.stray;
        }
    }

    /** The columns in which rows differ. */
    private record Given(
            ArrayArgument ids,
            ArrayArgument places,
            ArrayArgument keys,
            ArrayArgument versions,
            ArrayArgument values,
            ArrayArgument trigrams,
            ArrayArgument times,
            ArrayArgument origins) {
        Given(int count, int bytes) {
            this(
                    ArrayArgument.ofIds(count),
                    ArrayArgument.ofPlaces(count),
                    ArrayArgument.ofTexts(count, 16 * count),
                    ArrayArgument.ofNumbers(count),
                    ArrayArgument.ofTexts(count, bytes),
                    ArrayArgument.ofNumbers(count),
                    ArrayArgument.ofNumbers(count),
                    ArrayArgument.ofIds(count));
        }

        void add(DataRecord row) {
            ids.addId(row.id());
            places.addPlace(row.place());
            keys.addText(row.key());
            versions.addNumber(row.version());
            values.addUtf8(row.values().stored());
            trigrams.addNumber(TextSearch.trigrams(row.values().stored()));
            times.addNumber(row.changedAt());
            origins.addId(row.provenance() == null ? null : row.provenance().origin());
        }
    }

    private RecordRows() {}

    /** Frees keys first, so that records can swap them in spite of the unique index. */
    static void freeKeys(Tx tx, Table table, List<String> keys) {
        if (!keys.isEmpty()) {
            tx.update("""
                    update record set key = null, sort_key = null where ctid = any (array(
                        select r.ctid from unnest(:keys) as freed (key), lateral (
                            select ctid from record where company_id = :company and table_id = :table and key = freed.key limit 1) r))""")
                    .bind("table", table.id())
                    .bindArray("keys", String.class, keys)
                    .execute();
        }
    }

    static void insert(Tx tx, Table table, List<DataRecord> records) {
        byKind(table, records).forEach((kind, rows) -> store(tx.update(formOf(table, rows).insert), table, kind, rows));
    }

    /** A row is first sought where it was read. It has moved if the transaction has changed it since. */
    static void update(Tx tx, Table table, List<DataRecord> records) {
        byKind(table, records).forEach((kind, rows) -> {
            Form form = formOf(table, rows);
            if (store(tx.update(form.updateByPlace), table, kind, rows) != rows.size()
                    && store(tx.update(form.updateById), table, kind, rows) != rows.size()) {
                throw new IllegalStateException("A record that was to be changed is not there.");
            }
        });
    }

    private static Map<Kind, List<DataRecord>> byKind(Table table, List<DataRecord> records) {
        Map<Kind, List<DataRecord>> kinds = new LinkedHashMap<>();
        Kind last = null;
        List<DataRecord> rows = new ArrayList<>();
        for (DataRecord record : records) {
            Kind kind = Kind.of(table, record);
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
                    || alias(row) != null
                    || deviations(row) != null) {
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

    private static Provenance.@Nullable Deviations deviations(DataRecord row) {
        return row.provenance() == null || row.provenance().deviations().isNone()
                ? null
                : row.provenance().deviations();
    }

    private static int store(Update update, Table table, Kind kind, List<DataRecord> rows) {
        DataRecord first = rows.get(0);
        int bytes = 0;
        boolean placed = false;
        boolean copied = false;
        boolean oneVersion = true;
        boolean oneTime = true;
        for (DataRecord row : rows) {
            placed |= row.place() != 0;
            copied |= row.provenance() != null;
            oneVersion &= row.version() == first.version();
            oneTime &= row.changedAt() == first.changedAt();
            bytes += row.values().stored().length;
        }
        Given given = new Given(rows.size(), bytes);
        rows.forEach(given::add);
        update.bind("table", table.id())
                .bind("status", Text.word(kind.status))
                .bind("source", kind.source)
                .bind("named", kind.named)
                .bind("recheck", kind.recheck)
                .bind("stray", kind.stray)
                .bind("id", given.ids)
                .bind("place", placed ? given.places : ArrayArgument.ofPlaces(0))
                .bind("key", given.keys)
                .bind("firstVersion", first.version())
                .bind("version", oneVersion ? ArrayArgument.ofNumbers(0) : given.versions)
                .bind("vals", given.values)
                .bind("trigrams", given.trigrams)
                .bind("firstChangedAt", first.changedAt())
                .bind("changedAt", oneTime ? ArrayArgument.ofNumbers(0) : given.times)
                .bind("origin", copied ? given.origins : ArrayArgument.ofIds(0))
                .bind("lastBatch", first.lastBatch())
                .bind("path", path(first));
        return (formOf(table, rows) == Form.FULL ? withRare(update, KeyOrder.of(table), rows) : update).execute();
    }

    private static Update withRare(Update update, KeyOrder order, List<DataRecord> rows) {
        ArrayArgument batches = ArrayArgument.ofNumbers(rows.size());
        ArrayArgument paths = ArrayArgument.ofTexts(rows.size(), 0);
        ArrayArgument aliases = ArrayArgument.ofTexts(rows.size(), 0);
        ArrayArgument deviations = ArrayArgument.ofTexts(rows.size(), 0);
        ArrayArgument sortKeys = ArrayArgument.ofTexts(rows.size(), 0);
        for (DataRecord row : rows) {
            sortKeys.addText(order.sortKey(row.key()));
            batches.addNumber(row.lastBatch());
            paths.addText(path(row));
            aliases.addText(alias(row));
            deviations.addText(deviations(row) == null ? null : Json.write(deviations(row)));
        }
        return update.bind("lastBatches", batches)
                .bind("paths", paths)
                .bind("aliases", aliases)
                .bind("deviations", deviations)
                .bind("sortKeys", sortKeys);
    }
}
