package interco.sync.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import interco.connector.ConnectorSetup;
import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Validation;
import interco.db.Tx;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sync's spec, bound to its table and its entity as they now are. */
public final class SyncMapping {
    private static final int LONGEST_ID = 600;

    public final SyncSpec spec;
    public final SyncSpec.Direction direction;
    public final Table table;
    public final EntityShape entity;
    public final int version;

    /** What messages call the outside system. */
    public final String system;

    public final List<FieldLink> links = new ArrayList<>();
    public final List<FieldLink> keyLinks = new ArrayList<>();
    public final List<Property> id = new ArrayList<>();

    /** Those that are written with each record. */
    public final Map<String, String> constants = new LinkedHashMap<>();

    public final @Nullable Property cursor;
    public final EntityShape.@Nullable Blocking blocking;
    public final RecordSystem.Selection selection;
    private final Filter filter;

    /** It is refused if the table or the entity no longer has what the spec names. */
    public SyncMapping(SyncSpec spec, Described described, Table table, String system) {
        this.spec = spec;
        this.table = table;
        this.system = system;
        direction = requireNonNull(spec.direction());
        entity = described.entity();
        version = described.version();
        filter = Filter.saved(table, spec.filter());
        Map<Property, String> only = new LinkedHashMap<>();
        Set<Property> read = new LinkedHashSet<>();
        entity.id().forEach(name -> id.add(property(name)));
        read.addAll(id);
        for (SyncSpec.FieldSpec one : requireNonNull(spec.fields())) {
            Property property = property(one.remote());
            read.add(property);
            if (one.constant() == null) {
                Field field = table.field(one.field()).orElseThrow();
                links.add(FieldLink.of(
                        field,
                        table.isKey(field),
                        property,
                        requireNonNullElse(one.map(), Map.of()),
                        !direction.writes(),
                        described.since().getOrDefault(field.slot(), 0)));
                continue;
            }
            constants.put(property.name(), one.constant());
            // A constant that is a part of their key says which of their records are meant. So does any, where nothing
            // is written.
            if (!direction.writes() || entity.key().contains(property.name())) {
                only.put(property, one.constant());
            }
        }
        table.keyFields()
                .forEach(field -> keyLinks.add(links.stream()
                        .filter(link -> link.slot() == field.slot())
                        .findFirst()
                        .orElseThrow(() -> Refusal.invalid(
                                "fields",
                                "%s is a part of the key of %s, and must be mapped."
                                        .formatted(field.label(), table.name())))));
        String cursorName = spec.cursor() != null ? spec.cursor() : entity.cursor();
        cursor = cursorName == null || !direction.reads() ? null : property(cursorName);
        blocking = !direction.writes()
                ? null
                : spec.block() == null
                        ? entity.blocking()
                        : new EntityShape.Blocking(
                                property(spec.block().remote()).name(),
                                requireNonNull(spec.block().constant()));
        Stream.ofNullable(cursor).forEach(read::add);
        Stream.ofNullable(blocking).forEach(block -> read.add(property(block.property())));
        selection = new RecordSystem.Selection(entity, List.copyOf(read), only);
    }

    public static SyncMapping of(Tx tx, Sync sync) {
        return new SyncMapping(
                sync.spec(),
                sync.described(),
                sync.table(tx),
                ConnectorSetup.byId(tx, sync.connectorId()).name());
    }

    private Property property(@Nullable String name) {
        return entity.property(name)
                .orElseThrow(() -> Refusal.invalid(
                        "fields",
                        "%s has no property %s. Change the mapping."
                                .formatted(entity.label(), Text.quote(String.valueOf(name)))));
    }

    public boolean hasFiles() {
        return spec.files() != null;
    }

    /** Whether one of our records is to be linked. Where a sync only reads, its filter is tested on theirs. */
    public boolean isDue(@Nullable DataRecord record) {
        return record != null && record.isActive() && isDue(record.values());
    }

    public boolean isDue(Values ours) {
        return !direction.writes() || filter.matches(ours);
    }

    /** Whether an edit there brings back a record that an edit there had taken out of the filter. */
    public boolean returns(Baseline baseline, Theirs theirs) {
        return direction.reads()
                && baseline.removed()
                && !baseline.blocked()
                && !baseline.erased()
                && admits(theirs)
                && !admits(remembered(baseline));
    }

    /** Those of the constants that a record has other values for. Its key is never changed for them. */
    public Map<String, String> unmetConstants(RemoteRecord record) {
        Map<String, String> unmet = new HashMap<>(constants);
        unmet.entrySet()
                .removeIf(one -> !record.values().containsKey(one.getKey())
                        || one.getValue().equalsIgnoreCase(record.values().get(one.getKey()))
                        || entity.key().contains(one.getKey()));
        return unmet;
    }

    /** Whether one of their records would pass the filter here. One whose values don't fit does, so that it is held. */
    public boolean admits(Theirs theirs) {
        Map<String, String> expressions = spec.filter();
        if (expressions == null || theirs.record().problem() != null) {
            return true;
        }
        Map<Integer, @Nullable String> values = asOurs(theirs);
        Validation.Spelled spelled = Validation.spell(
                table,
                values,
                field -> expressions.containsKey(field.code())
                        && values.get(field.slot()) != null
                        && !field.type().isText());
        return !spelled.problems().isEmpty() || filter.matches(Values.EMPTY.with(values));
    }

    /** Whether a record that was listed counts as not there. */
    public boolean hides(Theirs theirs) {
        return theirs.gone() || (!direction.writes() && !admits(theirs));
    }

    /** Their values by slot, in our spelling. */
    public Map<Integer, @Nullable String> asOurs(Theirs theirs) {
        Map<Integer, @Nullable String> values = new Slots();
        for (FieldLink link : links) {
            if (theirs.has(link)) {
                values.put(link.slot(), link.toOurs(theirs.get(link)));
            }
        }
        return values;
    }

    /** Our mapped values, by slot. */
    public Map<Integer, @Nullable String> mapped(Values values) {
        Map<Integer, @Nullable String> mapped = new Slots();
        links.forEach(link -> mapped.put(link.slot(), values.get(link.slot())));
        return mapped;
    }

    /** The key that one of their records has here. */
    public String ourKey(Theirs theirs) {
        StringJoiner key = new StringJoiner(Table.KEY_SEPARATOR);
        keyLinks.forEach(link -> key.add(requireNonNullElse(link.toOurs(theirs.get(link)), "")));
        return key.toString();
    }

    /** What the properties of {@link #keyLinks} hold for one of our records. */
    public List<@Nullable String> theirKey(Values ours) {
        List<@Nullable String> key = new ArrayList<>(keyLinks.size());
        keyLinks.forEach(link -> key.add(link.toTheirs(ours.get(link.slot()))));
        return key;
    }

    public List<@Nullable String> keyOf(Theirs theirs) {
        List<@Nullable String> key = new ArrayList<>(keyLinks.size());
        keyLinks.forEach(link -> key.add(theirs.get(link)));
        return key;
    }

    /** One text for all the spellings of some values that their types take for the same. */
    public static String joined(List<Property> properties, List<@Nullable String> values) {
        StringJoiner joined = new StringJoiner(Table.KEY_SEPARATOR);
        for (int i = 0; i < properties.size(); i++) {
            String value = requireNonNullElse(values.get(i), "");
            FieldType type =
                    properties.get(i).type().equals("text") ? FieldType.TEXT : FieldLink.typeOf(properties.get(i));
            joined.add(
                    type.spell(value) == null
                            ? value
                            : type == FieldType.DECIMAL
                                    ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                                    : type == FieldType.DATETIME
                                            ? OffsetDateTime.parse(value)
                                                    .toInstant()
                                                    .toString()
                                            : value);
        }
        return joined.toString();
    }

    public Theirs theirs(RemoteRecord record) {
        List<@Nullable String> values = new ArrayList<>(id.size());
        id.forEach(property -> values.add(record.values().get(property.name())));
        String joined = joined(id, values);
        boolean sound = joined.length() <= LONGEST_ID
                && Text.isStorable(joined)
                && values.stream().noneMatch(value -> value != null && value.contains(Table.KEY_SEPARATOR));
        return sound
                ? new Theirs(joined, record, null, false)
                : new Theirs(Ids.hash(joined), record, null, false)
                        .withProblem("its key there is too long, or holds a character that can't be stored");
    }

    /** Their record as a baseline has it, for a system that can't be asked. */
    public Theirs remembered(Baseline baseline) {
        Map<String, @Nullable String> values = new HashMap<>(constants);
        for (FieldLink link : links) {
            if (direction.writes() || baseline.version() >= link.since()) {
                values.put(link.name(), baseline.theirs().get(link.slot()));
            }
        }
        List<String> parts = Table.keyParts(baseline.theirId());
        for (int i = 0; i < id.size(); i++) {
            if (values.get(id.get(i).name()) == null) {
                values.put(id.get(i).name(), parts.get(i).isEmpty() ? null : parts.get(i));
            }
        }
        return new Theirs(baseline.theirId(), RemoteRecord.of(values), null, false);
    }

    /** Whether our half of a baseline is still so. */
    public boolean isUnchangedHere(Baseline baseline, DataRecord record) {
        return baseline.version() == version
                && links.stream().allMatch(link -> baseline.ours().agreesWith(record.values(), link.slot()));
    }

    public boolean hasChangedThere(FieldLink link, Values before, Theirs theirs) {
        String was = before.get(link.slot());
        return theirs.has(link)
                && !link.sameThere(was, theirs.get(link))
                && !(was == null && theirs.record().blanks().contains(link.name()));
    }

    public boolean isUnchangedThere(Baseline baseline, Theirs theirs) {
        return baseline.version() == version
                && theirs.record().problem() == null
                && links.stream().noneMatch(link -> hasChangedThere(link, baseline.theirs(), theirs));
    }
}
