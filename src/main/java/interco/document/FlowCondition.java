package interco.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Text;
import interco.data.search.Filter;
import interco.data.table.FieldType;
import interco.markup.BodyPaths;
import interco.markup.XmlPaths;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test of a header, or of a value in the body. Where the path finds several values, one that passes is enough.
 *
 * @param is in the filter syntax
 * @param type without it, values compare as numbers where both sides are numbers, and else as text
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FlowCondition(
        @Nullable String header,
        @Nullable String xpath,
        @Nullable String pointer,
        @Nullable String is,
        @Nullable FieldType type) {
    public static final List<String> HEADERS = List.of(
            "messageId", "documentName", "tenantId", "fromLogicalId", "toLogicalId", "inReplyTo", "contentType");

    private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d)[,' ](?=\\d{3}\\b)");

    public String subject() {
        return requireNonNull(header != null ? header : xpath != null ? xpath : pointer);
    }

    void check(Faults faults, String at) {
        if (Stream.of(header, xpath, pointer).filter(Objects::nonNull).count() != 1) {
            faults.add(at, "A condition has one of a header, an xpath and a pointer.");
        } else if (header != null && !HEADERS.contains(header)) {
            faults.add(
                    at, "%s is not a header. There is: %s.".formatted(Text.quote(header), String.join(", ", HEADERS)));
        } else if (header == null) {
            BodyPaths.objection(xpath, pointer, XmlPaths::objection).ifPresent(objection -> faults.add(at, objection));
        }
        if (type == FieldType.CHOICE) {
            faults.add(at, "A condition's type can't be choice.");
        }
        Filter.mistake(requireNonNullElse(type, FieldType.TEXT), requireNonNullElse(is, ""))
                .or(() -> type == null ? Filter.formattedBound(requireNonNullElse(is, "")) : Optional.empty())
                .ifPresent(mistake -> faults.add(at + ".is", "The condition is wrong: %s.".formatted(mistake)));
    }

    boolean holds(Map<String, @Nullable String> headers, Body body) {
        String expression = requireNonNull(is);
        Predicate<@Nullable String> plain = Filter.ofValue(requireNonNullElse(type, FieldType.TEXT), expression);
        // A flow may have been saved with a thousands mark before those were refused.
        String figures = Filter.formattedBound(expression).isPresent()
                ? THOUSANDS.matcher(expression).replaceAll("")
                : expression;
        Predicate<@Nullable String> numeric =
                type == null && Filter.mistake(FieldType.DECIMAL, figures).isEmpty()
                        ? Filter.ofValue(FieldType.DECIMAL, figures)
                        : plain;
        Predicate<String> test = value -> value.isEmpty()
                ? plain.test(null)
                : (FieldType.DECIMAL.spell(value) != null ? numeric : plain).test(value);
        return header != null
                ? test.test(requireNonNullElse(headers.get(header), ""))
                : xpath != null ? body.anyAtXPath(xpath, test) : body.anyAtPointer(requireNonNull(pointer), test);
    }
}
