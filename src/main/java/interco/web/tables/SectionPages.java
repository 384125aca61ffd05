package interco.web.tables;

import interco.access.Permission;
import interco.base.Expected;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Tables;
import interco.web.Form;
import interco.web.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Choosing the sections of a table's records. */
public final class SectionPages {
    private static final String INPUT = "section.";

    private final Tables tables;

    public SectionPages(Tables tables) {
        this.tables = tables;
    }

    public void register(Site site) {
        Site.Pages designing = site.needing(Permission.DESIGN_TABLES);
        designing.get("/tables/{table}/sections", visit -> {
            Table table = TablePages.table(visit);
            visit.form().set("tag", Expected.tagOf(table.spec()));
            Sections.namesOf(table).forEach((code, name) -> visit.form().set(INPUT + code, name));
            visit.show("tables/sections.jte", table);
        });
        designing.post("/tables/{table}/sections", visit -> {
            Table table = TablePages.table(visit);
            visit.attempt(
                    () -> {
                        tables.put(
                                visit.actor(),
                                table.code(),
                                table.spec().withSections(read(visit.form(), table)),
                                visit.form().expected(),
                                false);
                        visit.done("/tables/" + table.code() + "/records", "The sections are saved.");
                    },
                    () -> visit.show("tables/sections.jte", table));
        });
    }

    private static List<TableSpec.Section> read(Form form, Table table) {
        Map<String, List<String>> sections = new LinkedHashMap<>();
        for (Field field : form.has("automatic") ? List.<Field>of() : table.fields()) {
            Optional.ofNullable(form.given(INPUT + field.code()))
                    .ifPresent(name -> sections.computeIfAbsent(name, unseen -> new ArrayList<>())
                            .add(field.code()));
        }
        return sections.entrySet().stream()
                .map(section -> new TableSpec.Section(section.getKey(), section.getValue()))
                .toList();
    }
}
