package interco.files.plan;

import interco.base.Codes;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.Templates;
import interco.db.Tx;
import interco.files.read.HeaderFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The company's tables with their memories, and which of them a sheet is meant for. */
public record ImportTables(List<Table> tables, Map<String, Memory> memories) {
    public static ImportTables of(Tx tx) {
        List<Table> tables = Catalog.of(tx).all();
        return new ImportTables(
                tables, tables.stream().collect(Collectors.toMap(Table::code, table -> Memory.of(tx, table))));
    }

    Optional<Table> find(String code) {
        return tables.stream().filter(table -> table.code().equals(code)).findFirst();
    }

    Catalog catalog() {
        return new Catalog(tables);
    }

    Memory memory(String code) {
        return memories.getOrDefault(code, Memory.BLANK);
    }

    /** The code of the sheet's table, which need not exist. */
    String codeFor(Survey.SheetName sheet, Choices choices) {
        Optional<String> chosen = choices.one("table");
        if (chosen.isPresent()) {
            return chosen.get();
        }
        if (choices.one("name").isPresent()
                || (sheet.source() == null && choices.all("sheet").size() < 2)) {
            return Codes.from(nameFor(sheet, choices), '-', code -> find(code).isPresent());
        }
        return ownCode(sheet);
    }

    /** Where a sheet goes when nobody says: to its template's table, or to the one of its name. */
    String ownCode(Survey.SheetName sheet) {
        String name = sheet.source() == null ? sheet.name() : sheet.source().name();
        String code =
                sheet.template().map(Templates.Template::code).orElseGet(() -> Codes.from(name, '-', taken -> false));
        return find(code).or(() -> catalog().named(name)).map(Table::code).orElse(code);
    }

    /** What to call a new table. */
    static String nameFor(Survey.SheetName sheet, Choices choices) {
        String fallback = choices.all("sheet").size() > 1
                ? sheet.name()
                : choices.one("table").orElse(choices.filename().replaceFirst("\\.\\w+$", ""));
        String name = choices.one("name")
                .orElse(sheet.source() != null ? sheet.source().name() : fallback)
                .strip();
        return name.isEmpty() ? "Imported table" : Survey.label(name);
    }

    /** The headers that a file for this table is likely to have. */
    HeaderFinder headers(String code, Choices choices) {
        List<String> names = new ArrayList<>(choices.all("key"));
        choices.given().keySet().stream()
                .filter(name -> name.startsWith("column."))
                .forEach(name -> names.add(name.substring("column.".length())));
        names.addAll(memory(code).fields().keySet());
        find(code)
                .ifPresent(table ->
                        table.fields().forEach(field -> names.addAll(List.of(field.label(), field.code()))));
        return new HeaderFinder(names);
    }
}
