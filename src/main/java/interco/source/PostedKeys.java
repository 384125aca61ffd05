package interco.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.db.Tx;
import interco.doubt.Damage;
import interco.doubt.Doubt;
import interco.doubt.Resemblance;
import interco.intake.held.PostedOffer;
import interco.source.format.SourceSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds which of the table's records a delivery's are, during one step: by a key in any spelling, or by the sender's own ids. */
final class PostedKeys {
    private final Tx tx;
    private final WebhookSource source;
    private final Table table;
    private final Marks marks;

    /** By their plain form, the keys that this step has been sent and the table may not have yet. */
    private final Map<String, String> introduced = new HashMap<>();

    private Map<String, DataRecord> stored = Map.of();
    private Map<String, List<String>> spellings = Map.of();
    private Map<String, DataRecord> resembled = Map.of();

    PostedKeys(Tx tx, WebhookSource source, Marks marks) {
        this.tx = tx;
        this.source = source;
        this.table = source.table(tx);
        this.marks = marks;
    }

    /** Spells the rows' references as they are stored, and looks up all that {@link #find} will ask about them. */
    List<Posted> prepare(List<Posted> given) {
        Keys.respellReferences(
                tx,
                Catalog.of(tx).referencesFrom(table),
                given.stream().map(Posted::values).toList());
        List<Posted> rows = given.stream().map(this::withReferredKey).toList();
        Set<String> keys = rows.stream()
                .flatMap(row -> Stream.of(row.key(), row.formerKey()))
                .filter(Objects::nonNull)
                .collect(toSet());
        stored = Records.byKeys(tx, table, keys);
        List<String> unknown = keys.stream().filter(key -> !isStored(key)).toList();
        spellings = Keys.storedSpellings(tx, table, unknown);
        resembled = Records.byKeys(
                tx,
                table,
                unknown.stream()
                        .flatMap(key -> Resemblance.likelyOrigins(key).stream())
                        .collect(toSet()));
        marks.load(
                Stream.of(keys.stream(), spellings.values().stream().flatMap(List::stream), resembled.keySet().stream())
                        .flatMap(some -> some)
                        .map(source::originOf)
                        .toList());
        marks.loadByIds(rows.stream()
                .filter(this::mayFollow)
                .flatMap(row -> id(row).stream())
                .toList());
        marks.loadByParents(rows.stream()
                .filter(row -> row.key() == null)
                .flatMap(row -> parent(row).stream())
                .toList());
        return rows;
    }

    /** A part of a key may be a reference, which has just been respelled. */
    private Posted withReferredKey(Posted row) {
        if (row.key() == null || table.keyFields().stream().allMatch(field -> field.references() == null)) {
            return row;
        }
        return row.under(
                table,
                Table.key(table.keyFields().stream()
                        .map(field -> requireNonNullElse(
                                field.read(row.values().get(field.slot())).value(), ""))
                        .toList()),
                row.formerKey());
    }

    private boolean isStored(String key) {
        return stored.containsKey(key) && stored.get(key).isActive();
    }

    private boolean mayFollow(Posted row) {
        return row.deletes() || row.ids().update() || source.spec().id() != null;
    }

    private Optional<UUID> id(Posted row) {
        return Optional.ofNullable(row.ids().id())
                .map(id -> source.nameOf("id", table.id() + " " + row.ids().pointer() + " " + id));
    }

    private Optional<UUID> parent(Posted row) {
        return Optional.ofNullable(row.ids().parent()).map(id -> source.nameOf("parent", table.id() + " " + id));
    }

    /** What to remember of a row that has been found. */
    Optional<Mark.Link> link(Posted row) {
        return id(row).or(() -> parent(row))
                .map(any -> new Mark.Link(
                        requireNonNull(row.key()),
                        id(row).orElse(null),
                        parent(row).orElse(null)));
    }

    /** The row under the key that it has here; several where it deletes what listed them; or with why that can't be told. */
    List<Posted> find(Posted given) {
        String key = given.key();
        List<String> twins = key == null ? List.of() : spellings.getOrDefault(key, List.of());
        if (twins.size() > 1) {
            return List.of(given.refused(Keys.describeTwins(requireNonNull(key), twins), List.of()));
        }
        Posted row = key == null
                ? given
                : unlessLookAlike(given.under(
                        table, spelled(key), given.formerKey() == null ? null : spelled(given.formerKey())));
        List<String> known = mayFollow(row) ? id(row).map(marks::keysOf).orElse(List.of()) : List.of();
        return row.deletes() ? deleted(row, known) : List.of(changed(row, known));
    }

    private String spelled(String key) {
        return isStored(key)
                ? key
                : spellings.containsKey(key)
                        ? spellings.get(key).get(0)
                        : introduced.computeIfAbsent(PlainKey.of(key), plain -> key);
    }

    /** A sender that has sent the stored key too tells the two apart on purpose. */
    private Posted unlessLookAlike(Posted row) {
        String key = requireNonNull(row.key());
        if (isStored(key) || row.formerKey() != null || resembled.isEmpty()) {
            return row;
        }
        List<String> alike = Resemblance.likelyOrigins(key).stream()
                .filter(other ->
                        resembled.containsKey(other) && resembled.get(other).isActive())
                .toList();
        Doubt doubt = alike.isEmpty() || spellings.containsValue(List.of(key))
                ? null
                : Damage.ofKey(alike.get(0), key).orElse(null);
        if (doubt == null || source.spec().accepts(doubt)) {
            return row;
        }
        if (source.spec().repairs(doubt) && alike.size() == 1) {
            return row.under(table, alike.get(0), null);
        }
        return !source.spec().repairs(doubt)
                        && alike.stream()
                                .noneMatch(other ->
                                        marks.get(source.originOf(other)).equals(Mark.NONE))
                ? row
                : row.doubting(new PostedOffer.Doubted(
                        doubt,
                        null,
                        null,
                        alike.size() == 1,
                        "its key is new, and the table has %s".formatted(Text.quote(Table.showKey(alike.get(0))))));
    }

    private Posted changed(Posted row, List<String> known) {
        if (row.formerKey() != null || row.isWhollyInDoubt() || known.size() != 1 || known.contains(row.key())) {
            return row;
        }
        if (source.spec().id() != null) {
            return row.under(table, requireNonNull(row.key()), known.get(0));
        }
        return isPlainlyItsOwn(row) ? row : row.doubting(changedKey(row, known.get(0)));
    }

    /** What only seems to be an id, such as a company's in the first column, is no evidence against a key that the table has. */
    private boolean isPlainlyItsOwn(Posted row) {
        return isStored(requireNonNull(row.key())) || source.spec().accepts(Doubt.CHANGED_KEY);
    }

    private static PostedOffer.Doubted changedKey(Posted row, String former) {
        return new PostedOffer.Doubted(
                Doubt.CHANGED_KEY,
                null,
                row.ids().pointer(),
                false,
                "the row with this %s was last sent under the key %s"
                        .formatted(
                                requireNonNull(row.ids().pointer()).substring(1), Text.quote(Table.showKey(former))));
    }

    private List<Posted> deleted(Posted row, List<String> known) {
        String key = row.key();
        boolean keyed = key != null && !row.ids().keyMadeUp();
        boolean isRow = source.spec().format() == SourceSpec.Format.DEBEZIUM;
        if (known.size() == 1
                && (known.contains(key)
                        || source.spec().id() != null
                        || row.ids().idAlone()
                        || (key == null && !isRow))) {
            return List.of(row.under(table, known.get(0), null));
        }
        if (known.size() == 1 && isRow && !(keyed && isPlainlyItsOwn(row))) {
            PostedOffer.Doubted doubt = changedKey(row, known.get(0));
            return List.of(row.refused("it deletes a row, and " + doubt.why(), List.of(doubt)));
        }
        if (keyed) {
            return List.of(row);
        }
        List<String> listed = key == null && row.ids().id() == null
                ? parent(row).map(marks::keysOf).orElse(List.of())
                : List.of();
        return !listed.isEmpty()
                ? listed.stream().map(one -> row.under(table, one, null)).toList()
                : List.of(row.refused(
                        isRow
                                ? "it deletes a row, and it is not clear which: its key is missing, or may be a filler. Delete the record by hand. On PostgreSQL, give the table REPLICA IDENTITY FULL"
                                : "it deletes by an id, and this source knows no single record with that id. Delete the record by hand",
                        List.of()));
    }
}
