package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.KeyCheck;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.Offer;
import interco.intake.held.RecordOffer;
import interco.intake.held.SuppliedOffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An active record that a source supplies, with that source's held change of it, if there is one. */
record Supplied(Table table, DataRecord record, @Nullable RecordOffer held) {
    /** Without the records that these sources no longer supply. */
    static Map<Offer.Id, Supplied> byOffers(Tx tx, Set<Offer.Id> ids) {
        Map<Offer.Id, Supplied> found = new LinkedHashMap<>();
        ids.stream()
                .collect(groupingBy(Offer.Id::tableId, mapping(Offer.Id::origin, toSet())))
                .forEach((tableId, origins) -> Catalog.of(tx).find(tableId).ifPresent(table -> {
                    Map<Offer.Id, RecordOffer> held = Held.byOrigins(tx, tableId, origins).stream()
                            .collect(toMap(row -> row.offer().id(), Held::offer));
                    for (DataRecord record :
                            Records.byOrigins(tx, table, origins).values()) {
                        Offer.Id.supplying(table, record)
                                .filter(ids::contains)
                                .ifPresent(id -> found.put(id, new Supplied(table, record, held.get(id))));
                    }
                }));
        return found;
    }

    List<String> path() {
        return List.of(record.path().split(" "));
    }

    RecordOffer lastSent(Tx tx) {
        return held != null ? held : SuppliedOffer.behind(table, record, source(tx));
    }

    /** Whether its source could make it again just as it is: it has no value of the company's own, and nothing refers to it. */
    boolean canBeMadeAgain(Tx tx) {
        Map<Integer, Source.LocalEdits> rules = source(tx).rulesFor(table);
        return record.pins().isEmpty()
                && table.fields().stream()
                        .filter(field -> record.values().isFilled(field.slot()))
                        .allMatch(field ->
                                rules.getOrDefault(field.slot(), Source.LocalEdits.FREE) != Source.LocalEdits.FREE)
                && requireNonNull(record.provenance()).deviations().beforeAdoption() == null
                && new KeyCheck(tx, List.of())
                        .referred(table, Set.of(record.liveKey()))
                        .isEmpty();
    }

    private Source source(Tx tx) {
        return requireNonNull(Source.all(tx).get(record.source()));
    }
}
