package interco.data.write;

import static java.util.Objects.requireNonNull;

import interco.base.Faults;
import interco.data.log.Revision;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The references that an edit has left open so far: targets not yet there, and keys that it took away. */
final class OpenReferences {
    private static final int PART = 10_000;

    private record Expectation(Reference reference, String referrer, Draft.Place place) {}

    private final Tx tx;
    private final Map<String, Map<String, List<Expectation>>> expected = new LinkedHashMap<>();
    private final Map<String, Map<String, Draft.Place>> vacated = new LinkedHashMap<>();
    private final Map<String, Boolean> referable = new HashMap<>();
    private int expectations;

    OpenReferences(Tx tx) {
        this.tx = tx;
    }

    void expect(KeyCheck.Dangling dangling, Draft.Place place) {
        List<Expectation> ofKey = expected.computeIfAbsent(
                        dangling.reference().to().code(), code -> new LinkedHashMap<>())
                .computeIfAbsent(dangling.key(), key -> new ArrayList<>(1));
        if (ofKey.isEmpty() || expectations++ < Faults.MOST_LISTED) {
            ofKey.add(new Expectation(
                    dangling.reference(), requireNonNull(dangling.revision().key()), place));
        }
    }

    void vacate(Revision revision, Draft.Place place) {
        Table table = revision.table();
        if (referable.computeIfAbsent(
                table.code(), code -> !Catalog.of(tx).referencesTo(table).isEmpty())) {
            vacated.computeIfAbsent(table.code(), code -> new LinkedHashMap<>())
                    .put(requireNonNull(revision.oldKey()), place);
        }
    }

    void check(Faults invalid, Faults conflicts) {
        expected.forEach((code, byKey) -> absent(code, byKey.keySet()).forEach(key -> {
            for (Expectation e : requireNonNull(byKey.get(key))) {
                invalid.add(e.place.fault(
                        e.reference.field(),
                        "%s was not saved: %s."
                                .formatted(e.reference.from().title(e.referrer), e.reference.describeMissing(key))));
            }
        }));
        vacated.forEach((code, byKey) -> {
            Table table = Catalog.of(tx).get(code);
            new KeyCheck(tx, List.of())
                    .referred(table, absent(code, byKey.keySet()))
                    .forEach((key, referrer) -> conflicts.add(requireNonNull(byKey.get(key))
                            .fault(null, "%s must stay: %s refers to it.".formatted(table.title(key), referrer))));
        });
    }

    private Set<String> absent(String code, Set<String> keys) {
        List<String> all = List.copyOf(keys);
        Set<String> absent = new LinkedHashSet<>(all);
        for (int i = 0; i < all.size(); i += PART) {
            Records.existing(tx, Catalog.of(tx).get(code), all.subList(i, Math.min(all.size(), i + PART)))
                    .forEach(absent::remove);
        }
        return absent;
    }
}
