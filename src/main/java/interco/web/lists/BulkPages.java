package interco.web.lists;

import interco.access.Permission;
import interco.base.Refusal;
import interco.bulk.BulkChange;
import interco.bulk.BulkChanges;
import interco.bulk.FieldChange;
import interco.data.log.Author;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.write.Outcome;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import interco.web.tables.TablePages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changing or deleting the ticked records, or all that a list shows: what to do, its preview, and doing it. */
public final class BulkPages {
    /** {@code ids} is null for all that the list shows. */
    public record Choice(ListQuery query, @Nullable List<String> ids, List<Field> fields) {
        public List<Option> addable() {
            return Option.fields(query.table().fields().stream()
                    .filter(field -> !fields.contains(field))
                    .toList());
        }

        public static List<Option> waysFor(Field field) {
            List<Option> ways = new ArrayList<>(List.of(Option.of("set", "Set it to"), Option.of("clear", "Clear it")));
            if (field.type() == FieldType.TEXT) {
                ways.add(Option.of("replace", "Replace text"));
            } else if (field.type().isNumber()) {
                ways.add(Option.of("raise", "Raise it by a percentage"));
            }
            ways.add(Option.of("leave", "Leave it as it is"));
            return ways;
        }
    }

    public record Asked(Choice choice, long count) {}

    public record Review(Choice choice, boolean deletes, BulkChanges.Preview preview) {}

    private final BulkChanges changes;

    public BulkPages(BulkChanges changes) {
        this.changes = changes;
    }

    public void register(Site site) {
        Site.Pages editing = site.needing(Permission.EDIT_RECORDS);
        editing.get("/tables/{table}/change", visit -> {
            visit.form().tick("all", true);
            edit(visit);
        });
        editing.post("/tables/{table}/change", this::step);
    }

    private void step(Visit visit) {
        Form form = visit.form();
        if (!form.has("all") && !form.has("ids")) {
            form.reject(Refusal.conflict("Tick the records to change first."));
            ListPage.show(visit);
            return;
        }
        Optional.ofNullable(form.given("add"))
                .flatMap(TablePages.table(visit)::field)
                .ifPresent(field -> {
                    form.setAll(
                                    "fields",
                                    Stream.concat(form.all("fields").stream(), Stream.of(field.code()))
                                            .distinct()
                                            .toList())
                            .set("add", null)
                            .set("step", null);
                });
        switch (form.get("step")) {
            case "preview", "delete" ->
                visit.attempt(() -> review(visit, form.has("step", "delete")), () -> edit(visit));
            case "apply", "apply-delete" ->
                visit.attempt(
                        () -> apply(visit, form.has("step", "apply-delete")),
                        () -> visit.attempt(() -> review(visit, form.has("step", "apply-delete")), () -> edit(visit)));
            default -> edit(visit);
        }
    }

    private static Choice choice(Form form, Table table) {
        return new Choice(
                ListQuery.of(form, table).with("status", null),
                form.has("all") ? null : form.all("ids"),
                form.all("fields").stream()
                        .map(code -> table.field(code).orElseThrow(() -> Refusal.notFound("field", code)))
                        .toList());
    }

    private static void edit(Visit visit) {
        Choice choice = choice(visit.form(), TablePages.table(visit));
        visit.show(
                "lists/change.jte",
                new Asked(
                        choice,
                        choice.ids != null
                                ? choice.ids.size()
                                : visit.read(choice.query.search(visit.local())::count)));
    }

    private void review(Visit visit, boolean deletes) {
        BulkChanges.Preview preview =
                changes.preview(visit.actor(), visit.path("table"), table -> change(visit, table, deletes));
        visit.form().set("tag", preview.tag());
        visit.show("lists/preview.jte", new Review(choice(visit.form(), TablePages.table(visit)), deletes, preview));
    }

    private void apply(Visit visit, boolean deletes) {
        Outcome outcome = changes.apply(
                visit.intending(),
                Author.Via.FORM,
                visit.path("table"),
                visit.form().expected(),
                table -> change(visit, table, deletes));
        visit.done(
                ListQuery.of(visit.form(), TablePages.table(visit)).path(),
                "%s %s. History can revert that."
                        .formatted(
                                visit.local().count(outcome.updated() + outcome.deleted(), "record"),
                                deletes ? "deleted" : "changed"));
    }

    /** Ticked records are taken whether or not they still fit the list. */
    private static BulkChange change(Visit visit, Table table, boolean deletes) {
        Choice choice = choice(visit.form(), table);
        List<FieldChange> fields = deletes
                ? List.of()
                : choice.fields.stream()
                        .flatMap(field -> Stream.ofNullable(change(visit, field)))
                        .toList();
        if (fields.isEmpty() && !deletes) {
            throw Refusal.invalid("add", "Choose a field to change.");
        }
        return new BulkChange(
                (choice.ids == null ? choice.query : choice.query.whole()).search(visit.local()), choice.ids, fields);
    }

    private static @Nullable FieldChange change(Visit visit, Field field) {
        Form form = visit.form();
        String code = field.code();
        // Neither a percentage nor a step has thousands.
        UnaryOperator<String> number = input -> form.get(input)
                .replace("%", "")
                .replace(',', '.')
                .replace('−', '-')
                .strip();
        return switch (form.get("how." + code)) {
            case "set" -> {
                if (form.given("value." + code) == null) {
                    throw Refusal.invalid(
                            "value." + code,
                            "Give the new value of %s, or choose to clear it.".formatted(field.label()));
                }
                yield FieldChange.set(
                        field, visit.local().read(field.type(), form.get("value." + code)), "value." + code);
            }
            case "clear" -> FieldChange.set(field, null, "how." + code);
            case "replace" ->
                FieldChange.replace(field, form.get("find." + code), form.get("with." + code), "find." + code);
            case "raise" ->
                FieldChange.raise(
                                field,
                                number.apply("percent." + code),
                                form.given("round." + code) == null ? null : number.apply("round." + code),
                                "percent." + code,
                                "round." + code)
                        .orToItsDecimals();
            default -> null;
        };
    }
}
