package interco.broker;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Codes;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Text;
import interco.broker.spi.FieldShape;
import interco.broker.spi.TableShape;
import interco.data.record.Source;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Layouts;
import interco.data.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a topic looks like to a party. */
@Json.Stored(often = true)
public record Shape(
        String name,
        String serialization,
        List<TableShape> tables,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Governed> governed) {
    public static final int MOST_TABLES = 500;

    /**
     * What the publisher says of one table's fields.
     *
     * @param localEdits the most that a subscriber may allow itself, where that is not everything
     * @param maintainers the {@link Shape#markOf} of the company whose requests need no approval
     */
    public record Governed(Map<String, String> localEdits, Map<String, String> maintainers) {}

    public Shape {
        governed = requireNonNullElse(governed, Map.of());
    }

    public Shape(String name, String serialization, List<TableShape> tables) {
        this(name, serialization, tables, Map.of());
    }

    /** It tells other subscribers nothing of who that is. */
    public static String markOf(String companyToken) {
        return Ids.hash("maintainer " + companyToken).substring(0, 32);
    }

    /** A word that a later version invents is taken as the strictest. */
    public Source.LocalEdits mostFor(String table, @Nullable String field) {
        return Optional.ofNullable(governed.get(table))
                .filter(any -> field != null)
                .map(terms -> terms.localEdits.get(field))
                .map(word -> Text.constant(Source.LocalEdits.class, word).orElse(Source.LocalEdits.LOCKED))
                .orElse(Source.LocalEdits.FREE);
    }

    public boolean isMaintainedBy(String companyToken, String table, @Nullable String field) {
        return field != null
                && governed.containsKey(table)
                && markOf(companyToken).equals(governed.get(table).maintainers.get(field));
    }

    public Optional<TableShape> table(@Nullable String code) {
        return tables.stream().filter(table -> table.code().equals(code)).findFirst();
    }

    /** Why a party's tables can't be taken as they are stated, if they can't. */
    Optional<String> flaw() {
        if (!Text.isOneLine(name)
                || name.length() > Faults.LONGEST_NAME
                || tables.size() > MOST_TABLES
                || tables.stream().map(TableShape::code).distinct().count() < tables.size()) {
            return Optional.of("a topic needs a name of one line, and up to %d tables with different codes"
                    .formatted(MOST_TABLES));
        }
        return tables.stream()
                .filter(table -> {
                    Set<String> codes =
                            table.fields().stream().map(FieldShape::code).collect(toSet());
                    return !Codes.isValid(table.code())
                            || codes.size() < table.fields().size()
                            || codes.size() > Layouts.MOST_FIELDS
                            || table.key().isEmpty()
                            || !codes.containsAll(table.key());
                })
                .findFirst()
                .map(table ->
                        "the table %s needs a valid code, up to %d fields with different codes, and a key among them"
                                .formatted(Text.quote(table.code()), Layouts.MOST_FIELDS));
    }

    /** Some of a table's fields. A reference shows only where its table, and the fields that it reads, do too. */
    public static TableShape of(Table table, List<Field> fields, Predicate<String> tableShows) {
        return new TableShape(
                table.code(),
                table.name(),
                table.layout().key(),
                fields.stream()
                        .map(field -> {
                            boolean refers = field.references() != null
                                    && tableShows.test(field.references())
                                    && field.via().values().stream()
                                            .allMatch(via -> via.field() == null
                                                    || fields.stream()
                                                            .anyMatch(sibling -> sibling.code()
                                                                    .equals(via.field())));
                            Map<String, FieldShape.Via> via = new TreeMap<>();
                            if (refers) {
                                field.via()
                                        .forEach((key, part) ->
                                                via.put(key, new FieldShape.Via(part.constant(), part.field())));
                            }
                            return new FieldShape(
                                    field.code(),
                                    field.label(),
                                    Text.word(field.type()),
                                    field.required(),
                                    field.maxLength(),
                                    field.options(),
                                    refers ? field.references() : null,
                                    via);
                        })
                        .toList());
    }

    public static TableShape of(Table table) {
        return of(table, table.fields(), code -> true);
    }

    /** A type that a later version invents is taken as text. */
    public static FieldType type(FieldShape field) {
        return Text.constant(FieldType.class, field.type()).orElse(FieldType.TEXT);
    }

    /** A published table as if it were one of ours, with its fields in slots by position, so that filters can read it. */
    public static Table asTable(TableShape shape) {
        List<Field> fields = new ArrayList<>();
        for (FieldShape field : shape.fields()) {
            fields.add(new Field(
                    fields.size(),
                    field.code(),
                    field.label(),
                    type(field),
                    field.required(),
                    field.maxLength(),
                    field.options(),
                    null,
                    Map.of()));
        }
        return new Table(0, shape.code(), shape.name(), new Table.Layout(shape.key(), fields, List.of()));
    }
}
