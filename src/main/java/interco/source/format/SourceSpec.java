package interco.source.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.doubt.Damage;
import interco.doubt.Doubt;
import interco.doubt.Resemblance;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.MappingSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source as the API and the pages state it. The stored one has its defaults filled in, and no secret.
 *
 * @param records a JSON Pointer to a record or an array of them
 * @param version a JSON Pointer, in the record or else in its event, to a number or time that tells the later of two
 * @param id a JSON Pointer to the sender's own id for a record, by which a change of its key is followed
 * @param events what the events of these names do
 * @param databaseTables for Debezium, whether the rows of these tables are taken. With none that is, the first to come is.
 * @param doubts the answer to each kind of doubt about a value or a key
 */
@Json.Stored(often = true)
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties({"code", "url", "received", "waiting", "held"})
public record SourceSpec(
        @Nullable String name,
        @Nullable String table,
        @Nullable Format format,
        @Nullable Auth auth,
        @Nullable String secret,
        @Nullable String records,
        @Nullable String version,
        @Nullable String id,
        @Nullable List<MappingSpec.FieldRule> fields,
        @Nullable Map<String, Action> events,
        @Nullable Map<String, Boolean> databaseTables,
        @Nullable Map<String, Answer> doubts,
        @Nullable Integer maxBytes,
        @Nullable Integer maxPerSecond) {
    public static final int LARGEST = 10 * 1024 * 1024;
    public static final int USUAL_RATE = 5000;

    /** Of an event or a database's table. */
    static final int LONGEST_NAME = 200;

    public enum Format {
        JSON,
        CLOUDEVENTS,
        DEBEZIUM
    }

    public enum Action {
        CHANGE,
        DELETE,
        IGNORE
    }

    public enum Answer {
        ACCEPT,
        REPAIR
    }

    /** Checks it against its table, and fills in the defaults. */
    public SourceSpec checked(String code, Catalog catalog) {
        Faults faults = new Faults();
        faults.code("code", code);
        SourceSpec spec = new SourceSpec(
                faults.name("name", requireNonNullElse(name, code)),
                table,
                requireNonNullElse(format, Format.JSON),
                requireNonNullElse(auth, Auth.STANDARD),
                null,
                requireNonNullElse(records, ""),
                version,
                id,
                fields,
                unlessEmpty(events),
                unlessEmpty(databaseTables),
                unlessEmpty(doubts),
                requireNonNullElse(maxBytes, LARGEST),
                requireNonNullElse(maxPerSecond, USUAL_RATE));
        requireNonNull(spec.auth).check(faults);
        checkPointer(faults, "records", records);
        checkPointer(faults, "version", version);
        checkPointer(faults, "id", id);
        checkNames(faults, "events", events);
        checkNames(faults, "databaseTables", databaseTables);
        requireNonNullElse(doubts, Map.<String, Answer>of())
                .keySet()
                .forEach(kind -> Doubt.expectation(Doubt.OF_VALUES, kind)
                        .ifPresent(expected -> faults.add(
                                "doubts",
                                "%s is no kind of doubt. It must be %s.".formatted(Text.quote(kind), expected))));
        if (maxBytes != null && (maxBytes < 1 || maxBytes > LARGEST)) {
            faults.add("maxBytes", "The largest delivery is from 1 to %s bytes.".formatted(Text.number(LARGEST)));
        }
        if (maxPerSecond != null && (maxPerSecond < 1 || maxPerSecond > 1_000_000)) {
            faults.add("maxPerSecond", "The most deliveries in a second is from 1 to 1,000,000.");
        }
        catalog.find(table)
                .ifPresentOrElse(
                        target -> checkFields(faults, target),
                        () -> faults.add(
                                "table",
                                table == null
                                        ? "A table is needed."
                                        : "There is no table %s.".formatted(Text.quote(table))));
        faults.refuseIfAny();
        return spec;
    }

    private static <T> @Nullable Map<String, T> unlessEmpty(@Nullable Map<String, T> answers) {
        return answers == null || answers.isEmpty() ? null : new TreeMap<>(answers);
    }

    private static void checkNames(Faults faults, String at, @Nullable Map<String, ?> answers) {
        if (answers != null && !answers.keySet().stream().allMatch(name -> !name.isEmpty() && Text.isOneLine(name))) {
            faults.add(at, "Each name in %s must be one line of text.".formatted(at));
        }
    }

    Optional<Action> actionOf(String event) {
        return Optional.ofNullable(events).map(actions -> actions.get(event));
    }

    public boolean accepts(Doubt doubt) {
        return doubts != null && doubts.get(Text.word(doubt)) == Answer.ACCEPT;
    }

    public boolean repairs(Doubt doubt) {
        return doubts != null && doubts.get(Text.word(doubt)) == Answer.REPAIR;
    }

    private static void checkPointer(Faults faults, String at, @Nullable String pointer) {
        if (pointer != null
                && (!(pointer.isEmpty() || pointer.startsWith("/"))
                        || pointer.length() > 1000
                        || !Text.isOneLine(pointer))) {
            faults.add(at, "%s is not a JSON Pointer, such as /data/sku.".formatted(Text.quote(pointer)));
        }
    }

    private void checkFields(Faults faults, Table target) {
        Set<String> filled = new HashSet<>();
        for (int i = 0; fields != null && i < fields.size(); i++) {
            MappingSpec.FieldRule rule = fields.get(i);
            String at = "fields[" + i + "]";
            Field field = target.field(rule.target()).orElse(null);
            if (field == null || !filled.add(field.code())) {
                faults.add(
                        at + ".target",
                        field == null
                                ? "%s has no field %s."
                                        .formatted(target.name(), Text.quote(requireNonNullElse(rule.target(), "")))
                                : field.label() + " is filled more than once.");
            } else if (rule.localEdits() != null || rule.create() != null) {
                faults.add(
                        at,
                        "A source's records are the company's own, so its fields have neither \"localEdits\" nor \"create\".");
            } else {
                checkPointer(faults, at + ".source", rule.source());
                rule.checkValues(field, at, faults);
            }
        }
    }

    /** How each field is filled. Without rules every field, and with them a key field that they leave out, takes the member with its code. */
    public List<Mapping.FieldMap> mapping(Table target) {
        List<Mapping.FieldMap> maps = new ArrayList<>();
        for (Field field : target.fields()) {
            MappingSpec.FieldRule rule = requireNonNullElse(fields, List.<MappingSpec.FieldRule>of()).stream()
                    .filter(one -> field.code().equals(one.target()))
                    .findFirst()
                    .orElse(
                            fields == null || target.isKey(field)
                                    ? new MappingSpec.FieldRule(field.code(), null, null, null, null, null)
                                    : null);
            if (rule != null) {
                maps.add(new Mapping.FieldMap(
                        field.slot(),
                        rule.constant() != null ? null : requireNonNullElse(rule.source(), "/" + field.code()),
                        rule.constant(),
                        requireNonNullElse(rule.map(), Map.of()),
                        Source.LocalEdits.FREE));
            }
        }
        return maps;
    }

    /** Whether two specs make the same records of every delivery. */
    public boolean readsLike(SourceSpec other) {
        return Arrays.asList(table, format, records, version, id, fields, events, databaseTables, doubts)
                .equals(Arrays.asList(
                        other.table,
                        other.format,
                        other.records,
                        other.version,
                        other.id,
                        other.fields,
                        other.events,
                        other.databaseTables,
                        other.doubts));
    }

    @Override
    public String toString() {
        return String.valueOf(name);
    }

    /** A key, and the stored ones that this source would repair it to. */
    public Stream<String> keysMeantBy(String key) {
        return Stream.concat(
                Stream.of(key),
                doubts == null
                        ? Stream.empty()
                        : Resemblance.likelyOrigins(key).stream()
                                .filter(meant -> Damage.ofKey(meant, key)
                                        .filter(this::repairs)
                                        .isPresent()));
    }
}
