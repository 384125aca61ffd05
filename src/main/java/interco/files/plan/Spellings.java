package interco.files.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.files.read.Separator;
import interco.files.read.TabularFile;
import interco.files.spelling.DateOrder;
import interco.files.spelling.DecimalMark;
import interco.files.spelling.Evidence;
import interco.files.spelling.Moment;
import interco.files.spelling.Profile;
import interco.files.spelling.Spelling;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides how each column writes its numbers and dates: by what was chosen, by all its own values, by the sheet's
 * other columns, by convention, or by what was chosen last time. Where none of them tells, it asks.
 */
final class Spellings {
    private final TabularFile.Form form;
    private final Survey.Grid grid;
    private final Choices choices;
    private final Memory memory;
    private final Plan.Notes notes;

    Spellings(TabularFile.Form form, Survey.Grid grid, Choices choices, Memory memory, Plan.Notes notes) {
        this.form = form;
        this.grid = grid;
        this.choices = choices;
        this.memory = memory;
        this.notes = notes;
    }

    static <E extends Enum<E>> Optional<E> chosen(Choices choices, String name, String column, Class<E> type) {
        return choices.constant(name + "." + column, type).or(() -> choices.constant(name, type));
    }

    boolean nullAsEmpty() {
        return choices.flag("nullAsEmpty").orElse(memory.nullAsEmpty());
    }

    boolean pointIsDecimal(Survey.Column column) {
        Evidence evidence = column.profile().marks();
        return evidence.undecided() == null
                || chosen(choices, "decimal", column.name(), DecimalMark.class)
                        .or(() -> markOf(column))
                        .or(() -> conventionalMark(column)
                                .filter(mark -> grid.columns().stream()
                                        .allMatch(
                                                other -> other.profile().marks().forSecond() == 0)))
                        .equals(Optional.of(DecimalMark.POINT));
    }

    List<SheetPlan.Binding> bind(List<Survey.Column> columns, Map<Integer, Field> fields) {
        Optional<DecimalMark> sheetMark = agreed(columns, fields, FieldType::isNumber, Spellings::markOf);
        Optional<DateOrder> sheetOrder = agreed(columns, fields, Spellings::isMoment, Spellings::orderOf);
        List<SheetPlan.Binding> bindings = new ArrayList<>();
        List<String> withNulls = new ArrayList<>();
        for (Survey.Column column : columns) {
            Field field = fields.get(column.index());
            Set<String> open = new HashSet<>();
            bindings.add(new SheetPlan.Binding(
                    column,
                    field,
                    new Spelling(
                            field != null && field.type().isNumber()
                                    ? mark(column, field, sheetMark, open)
                                    : DecimalMark.POINT,
                            field != null && isMoment(field.type())
                                    ? order(column, field, sheetOrder, open)
                                    : DateOrder.DAY_FIRST,
                            field != null && field.type() == FieldType.DATETIME ? zone(column, open) : null,
                            nullAsEmpty(),
                            !has(column, Profile.Trait.SECOND_CURRENCY)),
                    open));
            if (field != null) {
                warnOfTraits(column, field);
                if (column.profile().nulls() > 0) {
                    withNulls.add(Text.quote(column.name()));
                }
            }
        }
        if (!withNulls.isEmpty() && choices.flag("nullAsEmpty").isEmpty()) {
            notes.warn((nullAsEmpty()
                            ? "NULL is read as empty in %s, as chosen last time."
                            : "NULL is taken as written in %s. It can be read as empty instead (nullAsEmpty=true).")
                    .formatted(Text.some(withNulls)));
        }
        return bindings;
    }

    private static boolean isMoment(FieldType type) {
        return type == FieldType.DATE || type == FieldType.DATETIME;
    }

    private static Optional<DecimalMark> markOf(Survey.Column column) {
        return column.profile().marks().verdict(DecimalMark.POINT, DecimalMark.COMMA);
    }

    private static Optional<DateOrder> orderOf(Survey.Column column) {
        return column.profile().orders().verdict(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST);
    }

    private static <T> Optional<T> agreed(
            List<Survey.Column> columns,
            Map<Integer, Field> fields,
            Predicate<FieldType> counts,
            Function<Survey.Column, Optional<T>> verdict) {
        Set<T> verdicts = columns.stream()
                .filter(column -> fields.containsKey(column.index())
                        && counts.test(fields.get(column.index()).type()))
                .flatMap(column -> verdict.apply(column).stream())
                .collect(toSet());
        return verdicts.size() == 1 ? verdicts.stream().findFirst() : Optional.empty();
    }

    /** Where commas part the cells, and in JSON and packages, 1.234 is written by a program and has decimals. */
    private Optional<DecimalMark> conventionalMark(Survey.Column column) {
        boolean invariant = form.separator() == Separator.COMMA
                || form.format() == TabularFile.Format.JSON
                || grid.sheet().source() != null;
        return invariant && column.profile().marks().forSecond() == 0 && !has(column, Profile.Trait.DOUBTFUL_COMMA)
                ? Optional.of(DecimalMark.POINT)
                : Optional.empty();
    }

    private DecimalMark mark(Survey.Column column, Field field, Optional<DecimalMark> ofSheet, Set<String> open) {
        Evidence evidence = column.profile().marks();
        String doubt = evidence.undecided();
        Optional<DecimalMark> chosen = chosen(choices, "decimal", column.name(), DecimalMark.class);
        if (doubt == null || markOf(column).isPresent()) {
            return chosen.or(() -> markOf(column)).or(() -> ofSheet).orElse(DecimalMark.POINT);
        }
        open.add("decimal");
        if (chosen.isPresent()) {
            return chosen.get();
        }
        Optional<DecimalMark> likely = evidence.forFirst() + evidence.forSecond() > 0
                ? Optional.empty()
                : ofSheet.or(() -> conventionalMark(column))
                        .or(() -> Optional.ofNullable(memory.marks().get(field.code())))
                        .or(() -> wholeMark(column, field, doubt));
        Function<DecimalMark, String> reading =
                mark -> requireNonNull(mark.read(doubt)).stripTrailingZeros().toPlainString();
        likely.ifPresentOrElse(
                mark -> notes.warn("In %s, %s is read as %s, not %s."
                        .formatted(
                                Text.quote(column.name()),
                                Text.quote(doubt),
                                reading.apply(mark),
                                reading.apply(mark == DecimalMark.POINT ? DecimalMark.COMMA : DecimalMark.POINT))),
                () -> notes.ask(
                        "decimal." + column.name(),
                        "In %s, %s can be %s or %s. Say which mark stands before the decimals (decimal=point or decimal=comma)."
                                .formatted(
                                        Text.quote(column.name()),
                                        Text.quote(doubt),
                                        reading.apply(DecimalMark.POINT),
                                        reading.apply(DecimalMark.COMMA))));
        return likely.orElse(DecimalMark.POINT);
    }

    /** In a field of whole numbers, 1,234 has only one reading. */
    private static Optional<DecimalMark> wholeMark(Survey.Column column, Field field, String doubt) {
        return field.type() != FieldType.INTEGER || has(column, Profile.Trait.DOUBTFUL_WHOLE)
                ? Optional.empty()
                : Arrays.stream(DecimalMark.values())
                        .filter(mark -> requireNonNull(mark.read(doubt)).scale() == 0)
                        .findFirst();
    }

    private DateOrder order(Survey.Column column, Field field, Optional<DateOrder> ofSheet, Set<String> open) {
        Evidence evidence = column.profile().orders();
        String shortYear = column.profile().traits().get(Profile.Trait.SHORT_YEAR);
        String doubt = orderOf(column).isEmpty() && evidence.undecided() != null ? evidence.undecided() : shortYear;
        Optional<DateOrder> chosen = chosen(choices, "dates", column.name(), DateOrder.class);
        if (doubt != null) {
            open.add("dates");
        }
        if (doubt == null || chosen.isPresent()) {
            return chosen.or(() -> orderOf(column)).or(() -> ofSheet).orElse(DateOrder.DAY_FIRST);
        }
        Optional<DateOrder> remembered = Optional.ofNullable(memory.orders().get(field.code()));
        Optional<DateOrder> likely;
        if (shortYear != null && shortYear.matches("\\d\\d-\\d\\d-\\d\\d.*")) {
            // 26-03-14 is as usual in Sweden as 14-03-26 is in Denmark.
            likely = remembered;
        } else if (evidence.forFirst() + evidence.forSecond() > 0) {
            likely = orderOf(column);
        } else if (evidence.undecided() == null || !has(column, Profile.Trait.DOUBTFUL_UNDOTTED)) {
            likely = ofSheet.or(() -> Optional.of(DateOrder.DAY_FIRST));
        } else {
            likely = ofSheet.or(() -> remembered);
        }
        Function<DateOrder, Optional<String>> reading = order -> Optional.ofNullable(Moment.read(doubt, order))
                .map(moment -> moment.date().toString());
        likely.ifPresentOrElse(
                order -> reading.apply(order)
                        .ifPresent(date -> notes.warn("In %s, %s is read as %s."
                                .formatted(Text.quote(column.name()), Text.quote(doubt), date))),
                () -> notes.ask(
                        "dates." + column.name(),
                        "In %s, %s can be %s. Say which comes first (dates=day-first, dates=month-first or dates=year-first)."
                                .formatted(
                                        Text.quote(column.name()),
                                        Text.quote(doubt),
                                        Arrays.stream(DateOrder.values())
                                                .flatMap(order -> reading.apply(order).stream())
                                                .distinct()
                                                .collect(joining(" or ")))));
        return likely.orElse(DateOrder.DAY_FIRST);
    }

    private @Nullable ZoneId zone(Survey.Column column, Set<String> open) {
        String local = column.profile().traits().get(Profile.Trait.NO_OFFSET);
        if (local == null) {
            return null;
        }
        open.add("timeZone");
        String zone = choices.one("timeZone").orElse(memory.timeZone());
        if (zone == null) {
            notes.ask(
                    "timeZone",
                    "In %s, %s has no offset from UTC. Say which time zone it is in (timeZone=Europe/Berlin, for example)."
                            .formatted(Text.quote(column.name()), Text.quote(local)));
        } else if (choices.one("timeZone").isEmpty()) {
            notes.warn("The times in %s are taken to be in %s, as chosen last time."
                    .formatted(Text.quote(column.name()), zone));
        }
        return zone == null ? null : ZoneId.of(zone);
    }

    private void warnOfTraits(Survey.Column column, Field field) {
        column.profile().traits().forEach((trait, example) -> {
            String warning = switch (trait) {
                case PERCENT -> "%s is formatted as a percentage, and is read as the fraction that the cell holds: %s.";
                case CURRENCY ->
                    field.type().isNumber() && !has(column, Profile.Trait.SECOND_CURRENCY)
                            ? "In %s, the sign %s is left out of the amounts."
                            : null;
                case SHORTENED -> "%s holds %s, which looks like a long number that a spreadsheet has shortened.";
                case ACCOUNTING_ZERO -> field.type().isNumber() ? "In %s, %s is read as 0." : null;
                case FORMAT_IGNORED ->
                    field.type().isText()
                            ? "%s holds numbers that the spreadsheet shows otherwise. Their format is not applied, so one is read as %s."
                            : null;
                case SPREADSHEET_ERROR ->
                    field.type().isText() ? "%s holds %s, which looks like a spreadsheet's error." : null;
                default -> null;
            };
            if (warning != null) {
                notes.warn(warning.formatted(Text.quote(column.name()), Text.quote(example)));
            }
        });
    }

    private static boolean has(Survey.Column column, Profile.Trait trait) {
        return column.profile().traits().containsKey(trait);
    }
}
