package interco.web.tables;

import interco.base.Codes;
import interco.base.Expected;
import interco.base.Ids;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Layouts;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.web.Form;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table designer's form. Each field is a row of inputs named {@code f0.label}, {@code f0.type} and so on. */
public final class DesignForm {
    /** A row, and the other key fields of the table that it refers to, for which it must say where they come from. */
    public record FieldRow(String prefix, int number, boolean exists, List<Field> via) {}

    private static final String KEY_PART = ".via.";

    private final Form form;
    private final Catalog catalog;
    private final @Nullable Table table;
    private final List<String> prefixes = new ArrayList<>();

    DesignForm(Form form, Catalog catalog, @Nullable Table table) {
        this.form = form;
        this.catalog = catalog;
        this.table = table;
    }

    static void blank(Form form) {
        form.set("f0.label", "No.").tick("f0.key", true).set("f1.label", "Name").set("rows", 5);
    }

    static void fill(Form form, Table table) {
        form.set("name", table.name())
                .set("tag", Expected.tagOf(table.spec()))
                .set("rows", table.fields().size() + 1);
        for (int i = 0; i < table.fields().size(); i++) {
            Field field = table.fields().get(i);
            String row = "f" + i;
            form.set(row + ".code", field.code())
                    .set(row + ".label", field.label())
                    .set(row + ".type", field.type())
                    .tick(row + ".key", table.isKey(field))
                    .tick(row + ".required", field.required())
                    .set(row + ".maxLength", field.maxLength())
                    .set(row + ".options", String.join("\n", field.options()))
                    .set(row + ".references", field.references());
            field.via()
                    .forEach((key, via) -> form.set(row + KEY_PART + key, via.field())
                            .set(row + KEY_PART + key + ".constant", via.constant()));
        }
    }

    private static int count(Form form) {
        return (int) Math.min(Ids.number(form.get("rows")), Layouts.MOST_FIELDS + 1);
    }

    static void addRow(Form form) {
        form.set("rows", count(form) + 3);
    }

    static List<FieldRow> rows(Form form, Catalog catalog) {
        return IntStream.range(0, count(form))
                .mapToObj(i -> new FieldRow(
                        "f" + i, i + 1, form.given("f" + i + ".code") != null, via(form, catalog, "f" + i)))
                .toList();
    }

    /** The field itself gives the last part of the key, unless the form holds other parts already. */
    private static List<Field> via(Form form, Catalog catalog, String row) {
        List<Field> key = catalog.find(form.given(row + ".references"))
                .map(Table::keyFields)
                .orElse(List.of());
        List<Field> given = key.stream()
                .filter(part ->
                        form.has(row + KEY_PART + part.code()) || form.has(row + KEY_PART + part.code() + ".constant"))
                .toList();
        return key.isEmpty() || given.size() == key.size() - 1 ? given : key.subList(0, key.size() - 1);
    }

    TableSpec spec() {
        List<TableSpec.FieldSpec> fields = new ArrayList<>();
        List<String> key = new ArrayList<>();
        Set<String> codes = new HashSet<>(
                table == null
                        ? List.of()
                        : table.fieldsEver().stream().map(Field::code).toList());
        for (FieldRow row : rows(form, catalog)) {
            String at = row.prefix;
            if (form.has(at + ".remove") || (!row.exists && form.given(at + ".label") == null)) {
                continue;
            }
            String code =
                    row.exists ? form.get(at + ".code") : Codes.from(form.get(at + ".label"), '_', codes::contains);
            codes.add(code);
            FieldType type = form.choice(at + ".type", FieldType.class);
            Map<String, TableSpec.Via> via = new TreeMap<>();
            for (Field part : row.via) {
                String sibling = form.given(at + KEY_PART + part.code());
                via.put(
                        part.code(),
                        new TableSpec.Via(
                                sibling == null
                                        ? form.get(at + KEY_PART + part.code() + ".constant")
                                                .strip()
                                        : null,
                                sibling));
            }
            prefixes.add(at);
            fields.add(new TableSpec.FieldSpec(
                    code,
                    form.get(at + ".label"),
                    type,
                    form.has(at + ".required"),
                    type == FieldType.TEXT ? form.number(at + ".maxLength", "The length") : null,
                    type == FieldType.CHOICE
                            ? form.get(at + ".options")
                                    .lines()
                                    .filter(line -> !line.isBlank())
                                    .toList()
                            : null,
                    form.given(at + ".references"),
                    via));
            if (form.has(at + ".key")) {
                key.add(code);
            }
        }
        return new TableSpec(
                form.get("name"),
                table != null
                                && Set.copyOf(key)
                                        .equals(Set.copyOf(table.layout().key()))
                        ? table.layout().key()
                        : key,
                fields);
    }

    /** The input that a fault in the spec is about. */
    String inputFor(String member) {
        Matcher field = Pattern.compile("fields\\[(\\d+)](\\.\\w+)").matcher(member);
        return field.matches()
                ? prefixes.get(Integer.parseInt(field.group(1))) + field.group(2)
                : member.equals("key") ? "fields" : member;
    }
}
