package interco.data.table;

import static java.util.Objects.requireNonNull;

import interco.base.Faults;
import interco.base.Refusal;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A company's tables as one transaction sees them, read once. */
public final class Catalog {
    private final Map<Long, RecordSizes> sizes = new HashMap<>();
    private final Map<String, Table> byCode = new LinkedHashMap<>();
    private final Map<Long, Table> byId = new HashMap<>();
    private final Map<Long, List<Reference>> references = new HashMap<>();

    public Catalog(Collection<Table> tables) {
        tables.forEach(this::put);
    }

    public static Catalog of(Tx tx) {
        return tx.local(Catalog.class, () -> read(tx));
    }

    private static Catalog read(Tx tx) {
        @SuppressWarnings("ArrayRecordComponent") // It is never compared.
        record Stored(long id, String code, String name, Table.Layout layout, long idOffset, long[] recordSizes) {}
        List<Stored> stored = tx.query("""
                select id, code, name, layout, id_offset, record_sizes from data_table
                where company_id = :company order by lower(name), id""").mapTo(Stored.class).list();
        Catalog catalog = new Catalog(stored.stream()
                .map(one -> new Table(one.id, one.code, one.name, one.layout, one.idOffset))
                .toList());
        stored.forEach(one -> catalog.sizes.put(one.id, new RecordSizes(one.recordSizes)));
        return catalog;
    }

    /** In bytes, but for a few records that take some megabytes together. */
    public int largestRecord(Table table) {
        return sizesOf(table).usualMost();
    }

    private RecordSizes sizesOf(Table table) {
        return sizes.computeIfAbsent(table.id(), id -> new RecordSizes(new long[0]));
    }

    /** Counts the values that rows have had, and those that they have now. */
    public void noteSizes(Tx tx, Table table, Stream<Values> before, Stream<Values> after) {
        RecordSizes counted = sizesOf(table);
        long[] old = counted.counts();
        after.forEach(values -> counted.count(values.stored().length, 1));
        before.forEach(values -> counted.count(values.stored().length, -1));
        if (!Arrays.equals(old, counted.counts())) {
            tx.update("update data_table set record_sizes = :sizes where company_id = :company and id = :table")
                    .bind("sizes", counted.counts())
                    .bind("table", table.id())
                    .execute();
        }
    }

    public List<Table> all() {
        return List.copyOf(byCode.values());
    }

    public Optional<Table> find(@Nullable String code) {
        return Optional.ofNullable(byCode.get(code));
    }

    public Optional<Table> find(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    public Optional<Table> named(String name) {
        return byCode.values().stream()
                .filter(table -> PlainKey.of(table.name()).equalsIgnoreCase(PlainKey.of(name)))
                .findFirst();
    }

    /** For a table that nobody is asked to name: the wanted name, with a number if another table has it. */
    public String freeName(String wanted) {
        String name = wanted;
        for (int n = 2; named(name).isPresent(); n++) {
            name = "%s (%d)".formatted(wanted.substring(0, Math.min(wanted.length(), Faults.LONGEST_NAME - 6)), n);
        }
        return name;
    }

    public Table get(String code) {
        return find(code).orElseThrow(() -> Refusal.notFound("table", code));
    }

    public List<Reference> referencesFrom(Table table) {
        return references.computeIfAbsent(
                table.id(),
                id -> table.fields().stream()
                        .filter(field -> field.references() != null)
                        .map(field -> Reference.of(table, field, get(requireNonNull(field.references()))))
                        .toList());
    }

    public List<Reference> referencesTo(Table table) {
        return byCode.values().stream()
                .flatMap(from -> referencesFrom(from).stream())
                .filter(reference -> reference.to().id() == table.id())
                .toList();
    }

    /** The tables, each after those that it refers to, as far as cycles allow. */
    public List<Table> inReferenceOrder(Collection<Table> tables) {
        List<Table> ordered = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        tables.forEach(table -> visit(table, seen, ordered));
        return ordered.stream()
                .filter(table -> tables.stream().anyMatch(wanted -> wanted.id() == table.id()))
                .toList();
    }

    private void visit(Table table, Set<Long> seen, List<Table> ordered) {
        if (seen.add(table.id())) {
            referencesFrom(table).forEach(reference -> visit(reference.to(), seen, ordered));
            ordered.add(table);
        }
    }

    public void put(Table table) {
        byCode.put(table.code(), table);
        byId.put(table.id(), table);
        references.clear();
    }
}
