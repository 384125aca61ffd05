package interco.files.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.base.Codes;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Layouts;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.doubt.Doubt;
import interco.files.read.HeaderFinder;
import interco.files.spelling.Evidence;
import interco.files.spelling.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Designs the table for a sheet that has none yet. */
final class NewTable {
    private static final Pattern KEY_WORD = Pattern.compile("(?i)no|nr|number|id|code|key");

    private final Survey.Grid grid;
    private final List<Survey.Column> columns;
    private final Choices choices;
    private final Spellings spellings;
    private final Plan.Notes notes;
    private final Map<Integer, TableSpec.FieldSpec> fromTemplate = new HashMap<>();

    NewTable(Survey.Grid grid, List<Survey.Column> columns, Choices choices, Spellings spellings, Plan.Notes notes) {
        this.grid = grid;
        this.choices = choices;
        this.spellings = spellings;
        this.notes = notes;
        this.columns = columns.stream()
                .filter(column -> !choices.all("type." + column.name()).contains(Choices.WITHOUT))
                .toList();
        if (this.columns.size() < columns.size()) {
            notes.warn("Not imported, as chosen: %s."
                    .formatted(columns.stream()
                            .filter(column -> !this.columns.contains(column))
                            .map(column -> Text.quote(column.name()))
                            .collect(joining(", "))));
        }
    }

    Plan.Mapping design(String code, ImportTables targets) {
        fromTemplate.putAll(TemplateColumns.match(grid, columns, choices, notes));
        if (grid.headerRow() == Survey.Grid.NO_HEADER && !columns.isEmpty()) {
            notes.warn(
                    "The file has no header, so its first row is a record and the columns are named by their letters.");
        }
        warnOfHeader();
        List<Survey.Column> key = key();
        Set<String> codes = fromTemplate.values().stream()
                .map(TableSpec.FieldSpec::code)
                .collect(Collectors.toCollection(HashSet::new));
        Map<Integer, TableSpec.FieldSpec> specs = new LinkedHashMap<>();
        for (Survey.Column column : columns) {
            TableSpec.FieldSpec spec = field(column, key.contains(column), codes);
            codes.add(spec.code());
            specs.put(column.index(), spec);
        }
        String name = name(targets.catalog());
        Faults faults = new Faults();
        faults.code("table", code);
        Table.Layout layout = Layouts.of(
                new TableSpec(
                        name,
                        key.stream()
                                .map(column -> requireNonNull(requireNonNull(specs.get(column.index()))
                                        .code()))
                                .toList(),
                        List.copyOf(specs.values())),
                null,
                faults);
        try {
            faults.refuseIfAny();
        } catch (Refusal refusal) {
            refusal.faults().forEach(fault -> notes.ask(requireNonNullElse(fault.field(), "table"), fault.detail()));
        }
        Table table = new Table(0, code, name, layout);
        Map<Integer, Field> fields = new HashMap<>();
        specs.forEach((index, spec) -> table.field(spec.code()).ifPresent(field -> fields.put(index, field)));
        return new Plan.Mapping(table, fields);
    }

    /** Without fields to hold it against, a detected header is a guess, unless its words or the values below bear it out. */
    private void warnOfHeader() {
        if (grid.headerRow() <= 0
                || grid.sheet().source() != null
                || choices.one("headerRow").isPresent()) {
            return;
        }
        boolean unnamed = columns.stream().anyMatch(column -> column.header().isEmpty());
        boolean borneOut = columns.stream()
                .anyMatch(column -> HeaderFinder.isUsualLabel(column.header())
                        || (!unnamed
                                && column.profile().filled() > 0
                                && !column.profile().keeping().isEmpty()));
        String taken =
                "Row %d, %s, is taken as the header. If it is a title or a record, choose another row or none (headerRow=none)"
                        .formatted(
                                grid.headerRow(),
                                Text.quote(columns.stream()
                                        .map(Survey.Column::header)
                                        .filter(header -> !header.isEmpty())
                                        .collect(joining(" · "))));
        if (!borneOut && choices.all("key").isEmpty() && columns.stream().anyMatch(NewTable::headsItsLikes)) {
            notes.doubt(Doubt.HEADER, taken);
        } else if (!borneOut) {
            notes.warn(taken + ".");
        }
    }

    /** A table that is named only by its code gets a name that is free. Otherwise the file may well be meant for the one that has it. */
    private String name(Catalog catalog) {
        String name = ImportTables.nameFor(grid.sheet(), choices);
        if (choices.one("name").isEmpty() && choices.one("table").isPresent()) {
            return catalog.freeName(name);
        }
        catalog.named(name)
                .ifPresent(other -> notes.ask(
                        "name",
                        "There is a table %s already. Import into that one (table=%s), or give the new one another name (name=NAME)."
                                .formatted(Text.quote(other.name()), other.code())));
        return name;
    }

    /** Such as DE above FR and US: a code of the very shape of those below. */
    private static boolean headsItsLikes(Survey.Column column) {
        String shape = shape(column.header());
        return shape.matches("[A9 -]{2,}")
                && column.profile().filled() > 0
                && column.profile().examples().stream()
                        .allMatch(value -> shape(value).equals(shape));
    }

    private static String shape(String text) {
        return text.replaceAll("\\p{Lu}", "A").replaceAll("\\d", "9");
    }

    private List<Survey.Column> key() {
        List<Survey.Column> key = new ArrayList<>();
        for (String name : choices.all("key")) {
            Survey.Column.named(columns, name)
                    .ifPresentOrElse(
                            key::add,
                            () -> notes.ask(
                                    "key",
                                    "No column names the key %s. The file's columns are %s."
                                            .formatted(
                                                    Text.quote(name),
                                                    Text.some(columns.stream()
                                                            .map(column -> Text.quote(column.name()))
                                                            .toList()))));
        }
        if (!key.isEmpty() || columns.isEmpty()) {
            return key;
        }
        List<String> ofTemplate =
                grid.sheet().template().map(template -> template.table().key()).orElse(List.of());
        ofTemplate.forEach(code -> columns.stream()
                .filter(column -> fromTemplate.containsKey(column.index())
                        && code.equals(fromTemplate.get(column.index()).code()))
                .forEach(key::add));
        if (!key.isEmpty() && key.size() == ofTemplate.size()) {
            return key;
        }

        List<Survey.Column> guess = grid.sheet().source() != null
                ? packageKey()
                : List.of(columns.stream()
                        .filter(column ->
                                KEY_WORD.matcher(Text.fold(column.name())).matches()
                                        && column.profile().filled() == grid.rows())
                        .findFirst()
                        .orElse(columns.get(0)));
        notes.warn("No key was given, so it is taken to be %s."
                .formatted(
                        guess.stream().map(column -> Text.quote(column.name())).collect(joining(" and "))));
        return guess;
    }

    /** Business Central puts the key first. In Customer No. and Code, both count even where one would do so far. */
    private List<Survey.Column> packageKey() {
        boolean owned = columns.size() > 1
                && columns.get(0).name().matches(".+ (No\\.|Code)")
                && columns.get(1).name().equals("Code")
                && columns.get(1).profile().filled() == grid.rows();
        return columns.subList(0, Math.min(Math.max(grid.uniqueLead(), owned ? 2 : 1), columns.size()));
    }

    private TableSpec.FieldSpec field(Survey.Column column, boolean inKey, Set<String> taken) {
        TableSpec.FieldSpec template = fromTemplate.get(column.index());
        TableSpec.FieldSpec declared = column.declared();
        FieldType type = choices.constant("type." + column.name(), FieldType.class)
                .orElseGet(() -> declared != null
                        ? requireNonNull(declared.type())
                        : inKey
                                ? FieldType.TEXT
                                : template != null ? typeFor(column, requireNonNull(template.type())) : guess(column));
        boolean asDeclared = declared != null && declared.type() == type;
        // Which dimensions are the global ones differs from company to company, and a package doesn't say.
        boolean refers = template != null && template.via() == null;
        return new TableSpec.FieldSpec(
                template != null ? template.code() : Codes.from(column.name(), '_', taken::contains),
                column.name(),
                type,
                template == null ? null : template.required(),
                asDeclared ? requireNonNull(declared).maxLength() : null,
                asDeclared ? requireNonNull(declared).options() : null,
                refers ? requireNonNull(template).references() : null,
                null);
    }

    private FieldType typeFor(Survey.Column column, FieldType ofTemplate) {
        return ofTemplate.isText()
                ? FieldType.TEXT
                : column.profile().keeping().contains(ofTemplate) ? ofTemplate : guess(column);
    }

    /** Text, unless another type keeps every value as written and has only one reading, or the values can be nothing but amounts. */
    private FieldType guess(Survey.Column column) {
        Profile profile = column.profile();
        if (profile.filled() == 0 || (profile.nulls() > 0 && !spellings.nullAsEmpty())) {
            return FieldType.TEXT;
        }
        return profile.keeping().stream()
                .sorted()
                .filter(type -> type != FieldType.DECIMAL || spellings.pointIsDecimal(column))
                .findFirst()
                .orElseGet(() -> amountsOrText(column));
    }

    private FieldType amountsOrText(Survey.Column column) {
        Profile profile = column.profile();
        Evidence marks = profile.marks();
        if (profile.traits().containsKey(Profile.Trait.NO_AMOUNT)
                || profile.traits().containsKey(Profile.Trait.SECOND_CURRENCY)
                || marks.equals(Evidence.NONE)
                || (marks.forFirst() > 0 && marks.forSecond() > 0)) {
            return FieldType.TEXT;
        }
        if (profile.traits().containsKey(Profile.Trait.GROUPED_AMOUNT)) {
            return FieldType.DECIMAL;
        }
        notes.warn(
                "%s looks like amounts, but is taken as text, which keeps each as it is written. It can be a decimal number instead (type.%s=decimal)."
                        .formatted(Text.quote(column.name()), column.name()));
        return FieldType.TEXT;
    }
}
