package interco.sync;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Intervals;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.data.search.Filter;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.sync.state.FieldLink;
import interco.sync.state.SyncSpec;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks a sync's spec against its table and its entity, and fills in the defaults. */
final class SpecCheck {

    private static final int MOST_TRANSLATED = 1000;
    private static final int LONGEST_NAME = 200;

    private final SyncSpec given;
    private final SyncSpec.Direction direction;
    private final Table table;
    private final EntityShape entity;
    private final boolean files;
    private final Faults faults = new Faults();

    SpecCheck(SyncSpec given, Table table, EntityShape entity, boolean files) {
        this.given = given;
        this.table = table;
        this.entity = entity;
        this.files = files;
        direction = requireNonNull(given.direction());
    }

    /** What must be right before the outside system is asked anything. */
    static void basics(String code, SyncSpec given, boolean files) {
        Faults faults = new Faults();
        faults.code("code", code);
        faults.code("table", given.table());
        String entity = requireNonNullElse(given.entity(), "");
        if (entity.isBlank() || entity.length() > LONGEST_NAME || !Text.isOneLine(entity)) {
            faults.add("entity", files ? "A file's name or a pattern is needed." : "An entity is needed.");
        }
        if (given.direction() == null) {
            faults.add("direction", "A direction is needed: read, write or both.");
        } else if (files && given.direction() == SyncSpec.Direction.BOTH) {
            faults.add(
                    "direction",
                    "Files are either read or written. For both ways, make two syncs with different names of files.");
        } else if (files && (entity.contains("/") || entity.contains("\\") || entity.startsWith("."))) {
            faults.add("entity", "A file's name has no folder in it, and doesn't start with a dot.");
        } else if (files && given.direction().writes()) {
            long stars = entity.chars().filter(c -> c == '*').count();
            if (!entity.matches("(?i).*\\.(csv|txt)")
                    || stars > 1
                    || (stars == 0 && given.files() != SyncSpec.FileContent.FULL)) {
                faults.add(
                        "entity",
                        "The files that are written are CSV, under a name such as items-*.csv. The star becomes their time and number; only a full list can do without it.");
            }
        }
        if (!files && given.files() != null) {
            faults.add("files", "\"files\" is only for a connector that has a folder.");
        }
        faults.refuseIfAny();
    }

    SyncSpec checked(String code) {
        List<SyncSpec.FieldSpec> fields = requireNonNull(given.fields());
        if (direction.writes() && !entity.writable()) {
            faults.add(
                    "direction",
                    "%s can only be read. In Business Central, accounts and dimensions are written through a custom API page or a published page."
                            .formatted(entity.label()));
        }
        Set<String> mapped = new HashSet<>();
        Set<String> used = new HashSet<>();
        for (int i = 0; i < fields.size(); i++) {
            check("fields[" + i + "]", fields.get(i), mapped, used);
        }
        table.keyFields().stream()
                .filter(field -> !mapped.contains(field.code()))
                .forEach(field -> faults.add(
                        "fields",
                        "%s is %s of %s, and must be mapped."
                                .formatted(
                                        field.label(),
                                        table.keyFields().size() == 1 ? "the key" : "a part of the key",
                                        table.name())));
        Filter.parse(table, given.filter(), "filter", faults);
        requireNonNullElse(given.filter(), Map.<String, String>of()).keySet().stream()
                .filter(field -> !direction.writes() && table.field(field).isPresent() && !mapped.contains(field))
                .forEach(field -> faults.add(
                        "filter." + field, "A sync that only reads can filter only by the fields that it reads."));
        if (given.cursor() != null
                && (files
                        || entity.property(given.cursor())
                                .filter(property -> property.type().matches("datetime|integer"))
                                .isEmpty())) {
            faults.add(
                    "cursor", "Changes can be told only by a property that is a time, or a whole number that rises.");
        }
        if (given.block() != null) {
            checkBlock(given.block());
        }
        String name = faults.name("name", requireNonNullElse(given.name(), code));
        String every = interval(
                "every",
                requireNonNullElse(given.every(), SyncSpec.USUAL_INTERVAL),
                Duration.ofSeconds(1),
                Duration.ofDays(1),
                "a second to a day");
        String compareEvery = given.compareEvery() == null
                ? null
                : interval(
                        "compareEvery",
                        given.compareEvery(),
                        Duration.ofMinutes(1),
                        Duration.ofDays(31),
                        "a minute to 31 days");
        faults.refuseIfAny();
        return new SyncSpec(
                name,
                given.connector(),
                given.entity(),
                given.table(),
                direction,
                given.filter() == null || given.filter().isEmpty() ? null : new TreeMap<>(given.filter()),
                every,
                Boolean.TRUE.equals(given.paused()),
                fields.stream()
                        .map(one -> new SyncSpec.FieldSpec(
                                one.field(),
                                one.remote(),
                                one.map() == null || one.map().isEmpty() ? null : new TreeMap<>(one.map()),
                                one.constant()))
                        .toList(),
                requireNonNullElse(given.onMatch(), SyncSpec.OnMatch.HOLD),
                requireNonNullElse(given.onDrift(), SyncSpec.OnDrift.HOLD),
                requireNonNullElse(given.onRemove(), SyncSpec.OnRemove.BLOCK),
                files ? requireNonNullElse(given.files(), SyncSpec.FileContent.CHANGES) : null,
                given.cursor(),
                given.block(),
                compareEvery);
    }

    private String interval(String field, String text, Duration shortest, Duration longest, String bounds) {
        try {
            return Intervals.between(field, text, shortest, longest, bounds).toString();
        } catch (Refusal refusal) {
            faults.add(field, refusal.detail());
            return text;
        }
    }

    private Optional<Property> property(String at, @Nullable String name, boolean written) {
        Optional<Property> property =
                entity.property(name).filter(found -> !found.name().isBlank() && Text.isOneLine(found.name()));
        if (property.isEmpty()) {
            faults.add(
                    at, "%s has no property %s.".formatted(entity.label(), Text.quote(requireNonNullElse(name, ""))));
        } else if (written && !property.get().writable()) {
            faults.add(at, "%s must not be written. It can be read by a sync that only reads.".formatted(name));
        }
        return property;
    }

    private void checkConstant(String at, Property property, String constant) {
        Optional.of("A constant can't be empty")
                .filter(empty -> constant.isEmpty())
                .or(() -> FieldLink.objection(property.name(), property, constant))
                .ifPresent(objection -> faults.add(at, objection + "."));
    }

    private void checkBlock(SyncSpec.FieldSpec block) {
        if (files || block.constant() == null || block.field() != null || block.map() != null) {
            faults.add("block", "\"block\" is a property and the constant that blocks a record, and is not for files.");
        } else {
            property("block.remote", block.remote(), true)
                    .ifPresent(property -> checkConstant("block.constant", property, requireNonNull(block.constant())));
        }
    }

    private void check(String at, SyncSpec.FieldSpec one, Set<String> mapped, Set<String> used) {
        Optional<Property> property = property(at + ".remote", one.remote(), direction.writes());
        if (property.isPresent() && !used.add(property.get().name())) {
            faults.add(at + ".remote", "%s is mapped twice.".formatted(one.remote()));
        }
        if (one.constant() != null) {
            if (one.field() != null || one.map() != null || (files && !direction.writes())) {
                faults.add(
                        at + ".constant",
                        "A constant stands in the place of a field, and is not for files that are read.");
            }
            property.ifPresent(found -> checkConstant(at + ".constant", found, requireNonNull(one.constant())));
            return;
        }
        Field field = table.field(one.field()).orElse(null);
        Map<String, String> map = requireNonNullElse(one.map(), Map.of());
        if (field == null) {
            faults.add(
                    at + ".field",
                    "%s has no field %s.".formatted(table.name(), Text.quote(requireNonNullElse(one.field(), ""))));
        } else if (!mapped.add(field.code())) {
            faults.add(at + ".field", "%s is mapped twice.".formatted(field.label()));
        } else if (map.size() > MOST_TRANSLATED
                || map.entrySet().stream().anyMatch(pair -> !Text.isStorable(pair.getKey() + pair.getValue()))) {
            faults.add(
                    at + ".map",
                    "Up to 1,000 values of %s can be translated, each of them storable text.".formatted(field.label()));
        } else if (!map.isEmpty() && table.isKey(field) && files) {
            faults.add(at + ".map", "A key can't be translated on its way to or from a file.");
        } else if ((direction == SyncSpec.Direction.BOTH || table.isKey(field))
                && Set.copyOf(map.values()).size() < map.size()) {
            faults.add(
                    at + ".map",
                    "Two values of %s are translated to the same one, so it could not be translated back."
                            .formatted(field.label()));
        }
    }
}
