package interco.web.quality;

import static java.util.stream.Collectors.joining;

import interco.access.Permission;
import interco.base.Fault;
import interco.base.Slice;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.http.Downloads;
import interco.quality.Duplicates;
import interco.quality.Merges;
import interco.quality.Quality;
import interco.web.Form;
import interco.web.Page;
import interco.web.Site;
import interco.web.Visit;
import interco.web.tables.TablePages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What breaks a table's rules, its likely duplicates, and merging two of those. */
public final class QualityPages {
    private static final String TAKE = "take.";

    public record Offences(Table table, Slice<Quality.Offence> offences) {}

    public record Groups(Table table, List<Field> fields, Slice<Duplicates.Group> groups) {}

    /** The fields are those outside the key in which the two differ. */
    public record Pair(Table table, DataRecord loser, DataRecord winner, List<Field> fields, long referrers) {}

    private final Duplicates duplicates;
    private final Merges merges;

    public QualityPages(Duplicates duplicates, Merges merges) {
        this.duplicates = duplicates;
        this.merges = merges;
    }

    public void register(Site site) {
        Site.Pages editing = site.needing(Permission.EDIT_RECORDS);
        site.get("/tables/{table}/quality", visit -> {
            Table table = TablePages.table(visit);
            visit.show(
                    "quality/offences.jte",
                    new Offences(table, visit.read(tx -> Quality.list(tx, table, visit.slice()))));
        });
        site.get(
                "/tables/{table}/quality/download",
                visit -> Downloads.send(
                        visit.ctx(),
                        visit.read(tx -> Quality.export(tx, Catalog.of(tx).get(visit.path("table"))))));
        site.get("/tables/{table}/duplicates", this::groups);
        editing.post(
                "/tables/{table}/duplicates",
                visit -> visit.attempt(
                        () -> {
                            duplicates.tellApart(
                                    visit.actor(),
                                    visit.path("table"),
                                    visit.form().all("ids"));
                            visit.done(
                                    "/tables/%s/duplicates?%s"
                                            .formatted(
                                                    visit.path("table"),
                                                    visit.form().all("on").stream()
                                                            .map(code -> "on=" + Page.encode(code))
                                                            .collect(joining("&"))),
                                    "They are no longer listed as duplicates.");
                        },
                        () -> groups(visit)));
        editing.get("/tables/{table}/records/{id}/merge/{into}", QualityPages::pair);
        editing.post(
                "/tables/{table}/records/{id}/merge/{into}",
                visit -> visit.attempt(
                        () -> {
                            merges.merge(
                                    visit.intending(),
                                    visit.path("table"),
                                    visit.path("id"),
                                    visit.path("into"),
                                    visit.form().expected(),
                                    (table, loser) -> taken(visit.form(), table, loser));
                            visit.done(
                                    "/tables/%s/records/%s".formatted(visit.path("table"), visit.path("into")),
                                    "The records are merged. History can revert that.");
                        },
                        () -> pair(visit)));
    }

    private static Draft taken(Form form, Table table, DataRecord loser) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        table.fields().stream()
                .filter(field -> form.has(TAKE + field.code(), "loser"))
                .forEach(field -> values.put(field.slot(), loser.values().get(field)));
        return new Draft(values, (field, detail) -> Fault.of(detail));
    }

    private void groups(Visit visit) {
        Table table = TablePages.table(visit);
        List<Field> fields = Duplicates.fields(table, visit.form().all("on"));
        List<String> codes = fields.stream().map(Field::code).toList();
        visit.form().setAll("on", codes);
        visit.show(
                "quality/duplicates.jte",
                new Groups(table, fields, duplicates.list(visit.actor(), table.code(), codes, visit.slice())));
    }

    /** Where only the loser has a value, that is chosen to begin with. */
    private static void pair(Visit visit) {
        Form form = visit.form();
        visit.show("quality/merge.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            DataRecord loser = Records.get(tx, table, visit.path("id"));
            DataRecord winner = Records.get(tx, table, visit.path("into"));
            List<Field> fields = table.fields().stream()
                    .filter(field -> !table.isKey(field) && !loser.values().agreesWith(winner.values(), field.slot()))
                    .toList();
            fields.stream()
                    .filter(field -> !form.has(TAKE + field.code()))
                    .forEach(field ->
                            form.set(TAKE + field.code(), winner.values().get(field) == null ? "loser" : "winner"));
            form.set("tag", Merges.tagOf(loser, winner));
            return new Pair(table, loser, winner, fields, Merges.referrers(tx, table, loser));
        }));
    }
}
