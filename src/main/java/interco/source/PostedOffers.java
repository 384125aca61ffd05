package interco.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.record.Records;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Writing;
import interco.doubt.Damage;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.held.LaterEdits;
import interco.intake.held.PostedOffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes offers of the records that a step has admitted, and hands them to the intake, in as few rounds as their order allows. */
final class PostedOffers {
    static final int AT_ONCE = 1000;

    /** Two changes of one record are two steps of its history, and each costs a round. Past this many, they become one. */
    private static final int MOST_ROUNDS = 50;

    /** A record under its key here, with only the fields that nothing newer has set. */
    record Admitted(DeliveryCounts tally, Posted row) {}

    private final Writing writing;
    private final Intake intake;
    private final WebhookSource source;
    private final Table table;
    private final Map<UUID, PostedOffer> pending = new LinkedHashMap<>();
    private final Set<UUID> renamed = new HashSet<>();
    private int rounds;

    PostedOffers(Writing writing, Intake intake, WebhookSource source) {
        this.writing = writing;
        this.intake = intake;
        this.source = source;
        table = source.table(writing.tx());
    }

    /** Leaves out what people have changed since each was received, and doubts what would damage a stored value. */
    void add(List<Admitted> all) {
        if (all.isEmpty()) {
            return;
        }
        Set<String> keys = all.stream()
                .flatMap(one -> meant(one.row))
                .filter(Objects::nonNull)
                .collect(toSet());
        LaterEdits edits = new LaterEdits(
                writing.tx(),
                table,
                keys,
                all.stream().mapToLong(one -> one.tally.receivedAt()).min().orElseThrow());
        Map<String, Values> present = new HashMap<>();
        Records.byKeys(writing.tx(), table, keys).forEach((key, record) -> present.put(key, record.values()));
        for (Admitted one : all) {
            Posted row = one.row;
            String key = requireNonNull(row.key());
            LaterEdits.Done done = edits.since(one.tally.receivedAt(), meant(row));
            Map<Integer, @Nullable String> values = new HashMap<>(row.values());
            if (values.keySet().removeAll(done.slots()) || done.overrules(row.deletes())) {
                one.tally.countOverruled();
            }
            if (!done.overrules(row.deletes())) {
                Values stored = present.getOrDefault(requireNonNullElse(row.formerKey(), key), Values.EMPTY);
                List<PostedOffer.Doubted> doubts = doubts(row, values, stored);
                present.put(key, row.deletes() ? Values.EMPTY : doubts.isEmpty() ? stored.with(values) : stored);
                offer(source.originOf(key), one.tally.position(), row, values, doubts);
            }
        }
    }

    /** A key that was repaired to a stored one no longer is, once someone has deleted or renamed that record. */
    private Stream<@Nullable String> meant(Posted row) {
        return Stream.concat(Stream.of(row.formerKey()), source.spec().keysMeantBy(requireNonNull(row.key())));
    }

    /** The one row that is held for all of a delivery's records that can't be told. */
    void addFaulty(long position, Posted row) {
        offer(source.nameOf("faulty", Long.toString(position)), position, row, row.values(), row.doubts());
    }

    /** Repairs in {@code values} what the source has been told to. */
    private List<PostedOffer.Doubted> doubts(Posted row, Map<Integer, @Nullable String> values, Values stored) {
        List<PostedOffer.Doubted> doubts = new ArrayList<>(row.doubts());
        // A text that has been true or false so far is one that keeps such answers.
        doubts.removeIf(doubt -> doubt.slot() != null
                && (!values.containsKey(doubt.slot())
                        || requireNonNullElse(stored.get(doubt.slot()), "").matches("true|false")));
        for (Field field : table.fields()) {
            String given = table.isKey(field) ? null : values.get(field.slot());
            String before = given == null ? null : stored.get(field);
            String value = before == null || before.equals(given)
                    ? null
                    : field.read(given).value();
            Damage damage = value == null || value.equals(before)
                    ? null
                    : Damage.of(field, requireNonNull(before), value, requireNonNull(given))
                            .orElse(null);
            if (damage == null || source.spec().accepts(damage.doubt())) {
                continue;
            }
            if (damage.repaired() != null && source.spec().repairs(damage.doubt())) {
                values.put(field.slot(), damage.repaired());
            } else {
                doubts.add(new PostedOffer.Doubted(
                        damage.doubt(),
                        field.slot(),
                        null,
                        damage.repaired() != null,
                        "%s would change from %s to %s, which looks like a damaged form of it"
                                .formatted(
                                        field.label(),
                                        Text.quote(requireNonNull(before)),
                                        Text.quote(requireNonNull(value)))));
            }
        }
        return doubts;
    }

    private void offer(
            UUID origin,
            long position,
            Posted row,
            Map<Integer, @Nullable String> values,
            List<PostedOffer.Doubted> doubts) {
        UUID former = row.formerKey() == null ? null : source.originOf(row.formerKey());
        boolean again =
                pending.containsKey(origin) && (rounds < MOST_ROUNDS || former != null || row.isWhollyInDoubt());
        if (pending.size() == AT_ONCE
                || again
                || renamed.contains(origin)
                || pending.containsKey(former)
                || renamed.contains(former)) {
            flush();
        }
        PostedOffer earlier = former == null ? pending.get(origin) : takeHeld(former);
        Map<Integer, @Nullable String> all = new HashMap<>();
        if (earlier != null && earlier.deletes() && !row.deletes() && former == null) {
            // The delete that this takes the place of would have left nothing.
            table.fields().forEach(field -> all.put(field.slot(), null));
        }
        all.putAll(values);
        PostedOffer offer = new PostedOffer(
                source.id(),
                table.id(),
                origin,
                writing.now(),
                position,
                all,
                row.deletes(),
                row.problem(),
                List.of(position),
                row.formerKey(),
                doubts);
        pending.put(origin, earlier == null ? offer : offer.after(earlier));
        if (former != null) {
            renamed.addAll(List.of(former, origin));
        }
    }

    /** What is held under a record's old key goes along with it, or it would come back as a twin. */
    private @Nullable PostedOffer takeHeld(UUID origin) {
        List<Held> held = Held.byOrigins(writing.tx(), table.id(), List.of(origin));
        HeldRows.remove(writing.tx(), held.stream().map(Held::id).toList());
        return held.isEmpty() ? null : held.get(0).posted();
    }

    void flush() {
        if (!pending.isEmpty()) {
            intake.apply(writing, List.copyOf(pending.values()));
            pending.clear();
            renamed.clear();
            rounds++;
        }
    }
}
