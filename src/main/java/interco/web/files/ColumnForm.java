package interco.web.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.files.StagedImport;
import interco.files.plan.Choices;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import interco.files.plan.Survey;
import interco.files.spelling.Profile;
import interco.web.Form;
import interco.web.Option;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form of the wizard's third step, to and from an import's choices. Its fields go by position, since a header can
 * be any text. Only what differs from the proposal becomes a choice, so that only that is remembered.
 */
public record ColumnForm(
        StagedImport staged,
        Plan plan,
        boolean overridable,
        @Nullable Table namesake) {
    private static final Set<String> EARLIER =
            Set.of("filename", "table", "sheet", "encoding", "separator", "headerRow", "lastRow", "nullAsEmpty");
    private static final List<String> GENERAL = List.of("mode", "override", "timeZone", "decimal", "dates");
    private static final int LONGEST_KEY = 6;

    /** The choices of the steps before this one. */
    static Choices earlier(StagedImport staged) {
        return staged.choices().only(EARLIER::contains);
    }

    /** Null where several sheets are imported. */
    public @Nullable SheetPlan only() {
        return plan.sheets().size() == 1 ? plan.sheets().get(0) : null;
    }

    void fill(Form form) {
        Choices choices = plan.choices();
        GENERAL.forEach(name -> form.setAll(name, choices.all(name)));
        form.set("mode", choices.mode());
        SheetPlan sheet = only();
        if (sheet == null) {
            for (int i = 0; i < plan.sheets().size(); i++) {
                List<String> key = plan.sheets().get(i).choices().all("key");
                form.set("key-" + i, key.equals(leading(plan.sheets().get(i), key.size())) ? key.size() : 0);
            }
            return;
        }
        form.set("name", sheet.table().name()).setAll("key", keyOf(sheet));
        for (SheetPlan.Binding binding : sheet.bindings()) {
            form.set(id("column", binding), target(sheet, binding));
            form.set(id("template", binding), TemplateFields.chosen(sheet, binding));
            List.of("decimal", "dates")
                    .forEach(name -> form.setAll(
                            id(name, binding),
                            choices.all(name + "." + binding.column().name())));
        }
    }

    /** Reads the form, where this is the proposal that the earlier steps give. */
    Choices read(Form form) {
        Map<String, List<String>> given = new HashMap<>();
        GENERAL.stream()
                .filter(name -> !form.get(name).isEmpty())
                .forEach(name -> given.put(name, List.of(form.get(name))));
        SheetPlan sheet = only();
        if (sheet != null) {
            readColumns(form, sheet, given);
        }
        for (int i = 0; sheet == null && i < plan.sheets().size(); i++) {
            SheetPlan one = plan.sheets().get(i);
            int length = requireNonNullElse(form.number("key-" + i, "The key's length"), 0);
            if (one.isNew()) {
                given.put(
                        "key." + one.grid().sheet().name(),
                        length > 0
                                ? leading(one, length)
                                : one.table().keyFields().stream()
                                        .map(one::columnOf)
                                        .toList());
            }
        }
        return plan.choices().with(given);
    }

    private static List<String> leading(SheetPlan sheet, int count) {
        return sheet.grid().columns().stream()
                .limit(count)
                .map(Survey.Column::name)
                .toList();
    }

    private static void readColumns(Form form, SheetPlan sheet, Map<String, List<String>> given) {
        boolean rematched = !sheet.isNew()
                && sheet.bindings().stream()
                        .anyMatch(binding -> !form.get(id("column", binding)).equals(target(sheet, binding)));
        boolean retemplated = !TemplateFields.of(sheet).isEmpty()
                && sheet.bindings().stream()
                        .anyMatch(binding ->
                                !form.get(id("template", binding)).equals(TemplateFields.chosen(sheet, binding)));
        for (SheetPlan.Binding binding : sheet.bindings()) {
            String chosen = form.get(id("column", binding));
            if (retemplated && !chosen.equals(Choices.WITHOUT)) {
                given.put("column." + binding.column().name(), List.of(form.get(id("template", binding))));
            }
            if (!chosen.equals(target(sheet, binding))
                    || (rematched && !chosen.isEmpty())
                    || isDisputed(sheet, binding)) {
                given.put(
                        (sheet.isNew() ? "type." : "column.") + binding.column().name(), List.of(chosen));
            }
            Stream.of("decimal", "dates")
                    .filter(name -> !form.get(id(name, binding)).isEmpty())
                    .forEach(name ->
                            given.put(name + "." + binding.column().name(), List.of(form.get(id(name, binding)))));
        }
        if (sheet.isNew()) {
            given.put(
                    "key",
                    sheet.bindings().stream()
                            .filter(binding ->
                                    form.has("key", "" + binding.column().index()))
                            .map(binding -> binding.column().name())
                            .toList());
            if (form.given("name") != null && !sheet.table().name().equals(form.given("name"))) {
                given.put("name", List.of(form.get("name").strip()));
            }
        }
    }

    /** Where two columns could be for one field, leaving both out is an answer too. */
    private static boolean isDisputed(SheetPlan sheet, SheetPlan.Binding binding) {
        return binding.field() == null
                && sheet.questions().stream()
                        .anyMatch(question ->
                                requireNonNullElse(question.field(), "").startsWith("column."));
    }

    /** The form's field for a choice that a question names. */
    String fieldFor(String choice) {
        String[] parts = choice.split("\\.", 2);
        SheetPlan sheet = only();
        if (sheet == null || parts.length == 1) {
            return parts[0];
        }
        return sheet.bindings().stream()
                .filter(binding -> binding.column().name().equals(parts[1]))
                .map(binding -> id(
                        parts[0].equals("type")
                                ? "column"
                                : parts[0].equals("column") && sheet.isNew() ? "template" : parts[0],
                        binding))
                .findFirst()
                .orElse(parts[0]);
    }

    public static String id(String name, SheetPlan.Binding binding) {
        return name + "-" + binding.column().index();
    }

    private static String target(SheetPlan sheet, SheetPlan.Binding binding) {
        Field field = binding.field();
        if (sheet.isNew()) {
            return field == null ? Choices.WITHOUT : Text.word(field.type());
        }
        return field == null ? "" : field.code();
    }

    private static List<String> keyOf(SheetPlan sheet) {
        return sheet.bindings().stream()
                .filter(binding -> binding.field() != null && sheet.table().isKey(binding.field()))
                .map(binding -> "" + binding.column().index())
                .toList();
    }

    /** What a column can become: a field of the table, or in a new table a type. */
    public List<Option> targets(SheetPlan sheet, SheetPlan.Binding binding) {
        if (!sheet.isNew()) {
            return Wording.withFirst(
                    Option.of("", "Leave out"),
                    sheet.table().fields().stream()
                            .map(field -> Option.of(
                                    field.code(), field.label() + (sheet.table().isKey(field) ? " (key)" : ""))));
        }
        TableSpec.FieldSpec declared = binding.column().declared();
        return Stream.concat(
                        Arrays.stream(FieldType.values())
                                .filter(type ->
                                        type != FieldType.CHOICE || (declared != null && declared.type() == type))
                                .map(type -> Option.of(Text.word(type), type.label())),
                        Stream.of(Option.of(Choices.WITHOUT, "Leave out")))
                .toList();
    }

    /** The ways of reading a column that its values leave open, for {@code decimal} or {@code dates}. */
    public List<Option> readings(SheetPlan sheet, SheetPlan.Binding binding, String name) {
        String choice = name + "." + binding.column().name();
        boolean unknown = sheet.choices().one(choice).isPresent()
                || sheet.questions().stream().anyMatch(question -> choice.equals(question.field()));
        return name.equals("decimal")
                ? Wording.marks(
                        unknown
                                ? "Choose…"
                                : "Likely: " + Wording.label(binding.spelling().mark()))
                : Wording.orders(
                        unknown
                                ? "Choose…"
                                : "Likely: " + Wording.label(binding.spelling().order()));
    }

    /** What is asked about a column, unless the form shows it as an error already. */
    public static @Nullable String question(Form form, SheetPlan sheet, SheetPlan.Binding binding, String name) {
        return sheet.questions().stream()
                .filter(question -> form.error(id(name, binding)) == null
                        && (name + "." + binding.column().name()).equals(question.field()))
                .map(question -> Wording.plain(question.detail()))
                .findFirst()
                .orElse(null);
    }

    public List<Option> readings(String name) {
        return name.equals("decimal") ? Wording.marks("As each column shows") : Wording.orders("As each column shows");
    }

    /** How a column of numbers or dates is written, where its values tell. */
    public static String reading(SheetPlan.Binding binding) {
        Profile profile = binding.column().profile();
        FieldType type =
                binding.field() == null ? FieldType.TEXT : binding.field().type();
        if (type.isNumber() && profile.marks().forFirst() + profile.marks().forSecond() > 0) {
            return Wording.label(binding.spelling().mark());
        }
        return (type == FieldType.DATE || type == FieldType.DATETIME)
                        && profile.orders().forFirst() + profile.orders().forSecond() > 0
                ? Wording.label(binding.spelling().order())
                : "";
    }

    public static String examples(SheetPlan.Binding binding) {
        String all = String.join(" · ", binding.column().profile().examples());
        return all.isEmpty() ? "No values" : Profile.Tally.shorten(all);
    }

    public boolean isOpen(String name) {
        return plan.sheets().stream()
                .flatMap(sheet -> sheet.bindings().stream())
                .anyMatch(binding -> binding.open().contains(name));
    }

    public List<Option> zones() {
        return Wording.zones(plan.sheets().stream()
                .flatMap(sheet -> sheet.bindings().stream())
                .map(binding -> binding.spelling().zone())
                .filter(zone -> zone != null && plan.choices().one("timeZone").isEmpty())
                .map(zone -> "As last time: " + zone)
                .findFirst()
                .orElse("Choose…"));
    }

    /** A key of one sheet among several is some of its leading columns. */
    public List<Option> keys(SheetPlan sheet) {
        List<String> names = leading(sheet, LONGEST_KEY);
        boolean chosen = !sheet.choices().all("key").isEmpty();
        return Wording.withFirst(
                Option.of("0", chosen ? "Detect" : "Detected: " + keyLabels(sheet)),
                IntStream.rangeClosed(1, names.size())
                        .mapToObj(length -> Option.of("" + length, String.join(" + ", names.subList(0, length)))));
    }

    public static String keyLabels(SheetPlan sheet) {
        return sheet.table().keyFields().stream().map(Field::label).collect(joining(" + "));
    }

    public boolean fillsExistingTables() {
        return plan.sheets().stream().anyMatch(sheet -> !sheet.isNew());
    }
}
