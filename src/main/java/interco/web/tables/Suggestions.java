package interco.web.tables;

import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.db.Tx;
import interco.web.Option;
import interco.web.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The records that a reference could point at. */
public final class Suggestions {
    private static final int MOST = 100;
    private static final int MOST_TO_CHOOSE_FROM = 8;

    private Suggestions() {}

    public static void register(Site site) {
        site.needing(Permission.EDIT_RECORDS)
                .get(
                        "/tables/{table}/suggestions/{field}",
                        visit -> visit.show("records/suggestions.jte", visit.read(tx -> {
                            Table table = Catalog.of(tx).get(visit.path("table"));
                            return Catalog.of(tx).referencesFrom(table).stream()
                                    .filter(reference ->
                                            reference.field().code().equals(visit.path("field")))
                                    .findFirst()
                                    .map(reference -> of(
                                            tx,
                                            reference,
                                            visit.query("v." + visit.path("field"))
                                                    .orElse("")))
                                    .orElseThrow(() -> Refusal.notFound("reference", visit.path("field")));
                        })));
    }

    /** For a text that is no key: the few records that it could be a part of. */
    static List<Option> forName(Tx tx, Reference reference, String text) {
        List<Option> found = Text.isStorable(text) && !text.isBlank() ? of(tx, reference, text) : List.of();
        return found.stream().anyMatch(one -> one.value().equals(text))
                ? List.of()
                : found.stream()
                        .limit(MOST_TO_CHOOSE_FROM)
                        .map(one -> Option.of(one.value(), (one.value() + " " + one.label()).strip()))
                        .toList();
    }

    static List<Option> of(Tx tx, Reference reference, String text) {
        Table to = reference.to();
        Map<String, String> constants = new HashMap<>();
        reference.field().via().forEach((key, via) -> {
            if (via.constant() != null) {
                constants.put(key, Filter.quoted(via.constant()));
            }
        });
        return new RecordSearch(to, DataRecord.Status.ACTIVE, text, Filter.saved(to, constants), null, false)
                .page(tx, 0, MOST).stream()
                        .map(record -> Option.of(reference.valueFor(record.liveKey()), to.captionOf(record.values())))
                        .toList();
    }
}
