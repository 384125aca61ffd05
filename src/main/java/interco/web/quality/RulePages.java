package interco.web.quality;

import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Refusal;
import interco.data.table.Field;
import interco.data.table.Rule;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Tables;
import interco.web.Form;
import interco.web.Site;
import interco.web.tables.TablePages;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A table's rules, what in it needs approval, and how its duplicates are told. A rule's inputs are named {@code r.CODE.…}. */
public final class RulePages {
    private final Tables tables;

    public RulePages(Tables tables) {
        this.tables = tables;
    }

    public static String prefix(Field field) {
        return "r." + field.code() + ".";
    }

    public void register(Site site) {
        Site.Pages designing = site.needing(Permission.DESIGN_TABLES);
        designing.get("/tables/{table}/rules", visit -> {
            Table table = TablePages.table(visit);
            fill(visit.form(), table);
            visit.show("quality/rules.jte", table);
        });
        designing.post("/tables/{table}/rules", visit -> {
            Table table = TablePages.table(visit);
            Form form = visit.form();
            visit.attempt(
                    () -> {
                        tables.put(visit.intending(), table.code(), spec(form, table), form.expected(), false);
                        visit.done("/tables/" + table.code() + "/quality", "The rules are saved.");
                    },
                    () -> {
                        form.relocate(member -> Pattern.compile("fields\\[(\\d+)]\\.rule\\.")
                                .matcher(member)
                                .replaceFirst(found -> prefix(table.fields().get(Integer.parseInt(found.group(1))))));
                        visit.show("quality/rules.jte", table);
                    });
        });
    }

    private static void fill(Form form, Table table) {
        TableSpec spec = table.spec();
        List<String> approved = spec.approval() == null ? null : spec.approval().fields();
        form.set("tag", Expected.tagOf(spec))
                .set("which", spec.approval() == null ? "none" : approved == null ? "all" : "chosen")
                .setAll("approval", requireNonNullElse(approved, List.of()))
                .setAll("duplicatesBy", requireNonNullElse(spec.duplicatesBy(), List.of()));
        table.fields()
                .forEach(field -> Optional.ofNullable(table.ruleOf(field))
                        .ifPresent(rule -> form.set(prefix(field) + "format", rule.format())
                                .set(prefix(field) + "pattern", rule.pattern())
                                .set(prefix(field) + "is", rule.is())
                                .tick(prefix(field) + "unique", rule.unique() != null)
                                .set(prefix(field) + "severity", rule.severity())));
    }

    private static TableSpec spec(Form form, Table table) {
        if (form.has("which", "chosen") && form.all("approval").isEmpty()) {
            throw Refusal.invalid("approval", "Tick the fields whose changes need approval.");
        }
        return new TableSpec(
                table.name(),
                table.layout().key(),
                table.fields().stream()
                        .map(field -> field.spec().with(rule(form, prefix(field))))
                        .toList(),
                form.has("which", "none")
                        ? null
                        : new TableSpec.Approval(form.has("which", "chosen") ? form.all("approval") : null),
                form.all("duplicatesBy"),
                table.spec().sections());
    }

    private static Rule rule(Form form, String at) {
        return new Rule(
                form.choice(at + "format", Rule.Format.class),
                form.given(at + "pattern") == null ? null : form.get(at + "pattern"),
                form.given(at + "is"),
                form.has(at + "unique"),
                form.choice(at + "severity", Rule.Severity.class));
    }
}
