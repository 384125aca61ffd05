package interco.intake.mapping;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Text;
import interco.broker.spi.TableShape;
import interco.data.record.Source;
import interco.data.table.Field;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one source table is taken, as the API and the pages state it, not yet checked.
 *
 * @param except where given, every source field that neither it nor a rule names is taken one to one, later ones too
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record MappingSpec(
        @Nullable String source,
        @Nullable String target,
        @Nullable Map<String, String> filter,
        @Nullable List<String> matchOn,
        @Nullable List<FieldRule> fields,
        @Nullable List<String> except) {
    boolean takesRest() {
        return fields == null || except != null;
    }

    /** The source without the fields that are excepted. Its key stays. */
    TableShape rest(TableShape of) {
        return new TableShape(
                of.code(),
                of.name(),
                of.key(),
                of.fields().stream()
                        .filter(field -> except == null
                                || !except.contains(field.code())
                                || of.key().contains(field.code()))
                        .toList());
    }

    /**
     * How one target field is filled.
     *
     * @param map a value that it doesn't list passes unchanged, and {@code ""} stands for empty
     * @param create whether to add the target field if the table lacks it
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FieldRule(
            @Nullable String target,
            @Nullable String source,
            @Nullable String constant,
            @Nullable Map<String, String> map,
            Source.@Nullable LocalEdits localEdits,
            @Nullable Boolean create) {
        /** The value map of a Yes/No field, which pages show in those words and which travels as true and false. */
        Map<String, String> mapOfYesAndNo(String at, Faults faults) {
            Map<String, String> pairs = new TreeMap<>();
            requireNonNullElse(map, Map.<String, String>of()).forEach((theirs, ours) -> {
                String word = theirs.strip().toLowerCase(Locale.ROOT);
                if (!word.matches("yes|true|no|false|")
                        || pairs.put(word.replace("yes", "true").replace("no", "false"), ours) != null) {
                    faults.add(
                            at + ".map",
                            "The value map of a Yes/No field can have Yes, No and blank, once each, and not %s."
                                    .formatted(Text.quote(theirs)));
                }
            });
            return pairs;
        }

        /** Checks the constant and the value map against the field that they are for. */
        public void checkValues(Field field, String at, Faults faults) {
            Map<String, String> pairs = requireNonNullElse(map, Map.of());
            if (constant != null && (source != null || !pairs.isEmpty())) {
                faults.add(
                        at + ".constant",
                        field.label() + " takes a constant, so it can have neither a source nor a value map.");
            }
            Stream.concat(Stream.ofNullable(constant), pairs.values().stream())
                    .map(field::read)
                    .map(Field.Reading::problem)
                    .filter(Objects::nonNull)
                    .forEach(problem -> faults.add(at + (constant != null ? ".constant" : ".map"), problem + "."));
            if (!pairs.keySet().stream().allMatch(Text::isStorable)) {
                faults.add(at + ".map", "The value map holds a character that can't be stored.");
            }
        }
    }

    static MappingSpec whole(TableShape source) {
        return new MappingSpec(source.code(), null, null, null, null, null);
    }
}
