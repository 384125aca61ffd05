package interco.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Fingerprints;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.search.Filter;
import interco.data.table.Field;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The published records of one table that a change set has changed or removed, where those are more than the brake allows. */
final class MassChange {
    /** A state of a record that subscribers don't have. */
    private static final long ABSENT = 0;

    /** The state of a key that another record has been renamed to. That never puts back the one that had it. */
    private static final long TAKEN = 1;

    private static final long SPREAD = 0x9E3779B97F4A7C15L;
    private static final int PAGE = 200;

    /** The fields that the set changed in one record, with prints of them as subscribers have them and as they are now. */
    private static final class Fate {
        private final List<Field> fields;
        private final boolean removed;
        /** Those that nothing has changed since. */
        private List<Field> intact;

        private boolean seen;
        private boolean gone;
        /** Whether it has been as subscribers have it again. What changed it after that is weighed by itself. */
        private boolean restored;

        private long sent;
        private long now;

        /** Prints of the ids of the record that subscribers have under its key, and of the last to have that key here. */
        private long first;

        private long last;

        Fate(List<Field> fields, boolean removed) {
            this.fields = fields;
            this.removed = removed;
            intact = fields;
        }

        /** Where records swap keys, one may come before the other has left. */
        void pass(long record, boolean cameByRename, long from, long to) {
            if (!seen && !cameByRename) {
                seen = true;
                first = record;
                sent = from;
            }
            if (to != ABSENT || now == ABSENT || record == last) {
                last = record;
                now = to != ABSENT && cameByRename && record != first ? TAKEN : to;
            }
        }

        boolean stands() {
            return !restored && now != sent && (removed || (!gone && !intact.isEmpty()));
        }
    }

    private final Tx tx;
    private final DueRecords.Share share;
    private final Predicate<Values> published;

    /** By a print of the key, so that a record which is deleted and made again counts as put back. */
    private final Map<Long, Fate> fates = new HashMap<>();

    private long changed;
    private long removed;
    private long entered;
    private long firstBatch;
    private long lastBatch;
    private boolean touched;

    private MassChange(Tx tx, DueRecords.Share share, Predicate<Values> published) {
        this.tx = tx;
        this.share = share;
        this.published = published;
    }

    /** One for all parties together, and one for each party's filter. None of a set that is partly sent already. The one that has stopped the topic stays one, whatever becomes of the brake. */
    static Stream<MassChange> of(Tx tx, Topic topic, DueRecords widest, ChangeLog.Impact impact, long after) {
        DueRecords.Share share = requireNonNull(widest.share(impact.tableId()));
        Terms.Part part = topic.terms().tables().stream()
                .filter(one -> one.tableId() == impact.tableId())
                .findFirst()
                .orElseThrow();
        boolean whole = part.filter().isEmpty() && part.partyFilters() == null;
        boolean stopped =
                Objects.equals(topic.stoppedAt(), impact.changeSet()) || topic.confirmed() == impact.changeSet();
        int percent = requireNonNullElse(topic.brake(), 100);
        if (!stopped && (percent == 100 || (whole && impact.affected() <= impact.countBefore() * percent / 100))) {
            return Stream.empty();
        }
        List<Long> batches = ChangeLog.numbersOf(tx, impact.changeSet());
        if (batches.get(0) <= after) {
            return Stream.empty();
        }
        List<Filter> own = part.partyFilters() == null
                ? List.of(Filter.ALL)
                : part.partyFilters().values().stream()
                        .map(filter -> Filter.saved(share.table(), filter))
                        .toList();
        Stream<List<Filter>> audiences = Stream.concat(
                Stream.of(own),
                own.size() > 1 && impact.affected() > 1 ? own.stream().map(List::of) : Stream.empty());
        return audiences
                .map(filters -> {
                    MassChange mass = new MassChange(
                            tx,
                            share,
                            values ->
                                    share.takes(values) && filters.stream().anyMatch(filter -> filter.matches(values)));
                    mass.read(batches);
                    return mass;
                })
                .filter(mass -> mass.changed > 0
                        && (stopped
                                || mass.changed
                                        > (whole
                                                        ? impact.countBefore()
                                                        : mass.countPublished(mass.changed * 100L / percent + 100))
                                                * percent
                                                / 100));
    }

    /** An edit of unpublished fields or records is no reason to stop. Nor is a new record, but it is part of the mistake if the rest is one. */
    private void read(List<Long> batches) {
        Map<List<Field>, List<Field>> shared = new HashMap<>();
        firstBatch = batches.get(0);
        lastBatch = batches.get(batches.size() - 1);
        forEach(batches, (number, change) -> {
            Values old = change.oldValues();
            if (change.wasOfferedAs() != null && published.test(old)) {
                boolean stays = isPublished(change);
                List<Field> fields = share.fields().stream()
                        .filter(field -> !stays || !old.agreesWith(change.values(), field.slot()))
                        .toList();
                if (!fields.isEmpty()) {
                    fates.put(
                            keyOf(old),
                            new Fate(
                                    shared.computeIfAbsent(fields, same -> same),
                                    !stays || keyOf(old) != keyOf(change.values())));
                    changed++;
                    removed += stays ? 0 : 1;
                }
            } else if (isPublished(change)) {
                fates.putIfAbsent(keyOf(change.values()), new Fate(share.fields(), false));
                entered++;
            }
        });
    }

    /** As before the set, and no further than is needed to tell that it is small. */
    private long countPublished(long enough) {
        long since = removed - entered;
        return Math.max(since + countNow(tx, share, published, enough - since), changed);
    }

    /** It may stop once it has {@code enough}. */
    static long countNow(Tx tx, DueRecords.Share share, Predicate<Values> published, long enough) {
        long count = 0;
        for (List<DataRecord> page = Records.page(tx, share.table(), Records.FIRST_ID, PAGE);
                !page.isEmpty();
                page = count >= enough
                        ? List.of()
                        : Records.page(
                                tx, share.table(), page.get(page.size() - 1).id(), PAGE)) {
            count += page.stream()
                    .filter(record -> record.offeredAs() != null && published.test(record.values()))
                    .count();
        }
        return count;
    }

    long firstBatch() {
        return firstBatch;
    }

    /** What has become of a mass change since. */
    enum Correction {
        AS_LEFT,
        PARTLY_CORRECTED,
        CORRECTED
    }

    Correction correction(long after, long head) {
        Set<Long> cameByRename = new HashSet<>();
        forEach(
                ChangeLog.numbers(tx, List.of(share.table().id()), after, head, Integer.MAX_VALUE),
                (number, change) -> {
                    Values old = change.oldValues();
                    boolean renamed = keyOf(old) != keyOf(change.values());
                    Fate fate = fates.get(keyOf(old));
                    long record = Fingerprints.print(share.table().id(), change.id());
                    boolean came = renamed ? cameByRename.remove(record) : cameByRename.contains(record);
                    if (fate != null) {
                        fate.pass(
                                record,
                                came,
                                change.wasOfferedAs() != null && published.test(old) ? print(fate.fields, old) : ABSENT,
                                !renamed && isPublished(change) ? print(fate.fields, change.values()) : ABSENT);
                        fate.gone = !isPublished(change);
                        if (number > lastBatch) {
                            fate.intact = fate.intact.stream()
                                    .filter(field -> old.agreesWith(change.values(), field.slot()))
                                    .toList();
                            fate.restored |= fate.now == fate.sent;
                            touched |= fate.intact.size() < fate.fields.size();
                        }
                    }
                    Fate taken = renamed ? fates.get(keyOf(change.values())) : null;
                    if (taken != null) {
                        cameByRename.add(record);
                        taken.pass(
                                record,
                                true,
                                ABSENT,
                                isPublished(change) ? print(taken.fields, change.values()) : ABSENT);
                    }
                });
        long standing = fates.values().stream().filter(Fate::stands).count();
        return standing == 0
                ? Correction.CORRECTED
                : touched || standing < fates.size() ? Correction.PARTLY_CORRECTED : Correction.AS_LEFT;
    }

    private void forEach(List<Long> batches, BiConsumer<Long, Change> action) {
        for (long number : batches) {
            ChangeLog.batch(tx, number)
                    .filter(batch -> batch.tableId() == share.table().id())
                    .stream()
                    .flatMap(batch -> batch.changes().stream())
                    .filter(change -> change.event() != Change.Event.NONE)
                    .forEach(change -> action.accept(number, change));
        }
    }

    private boolean isPublished(Change change) {
        return change.offeredAs() != null && published.test(change.values());
    }

    private long keyOf(Values values) {
        return print(share.table().keyFields(), values);
    }

    private static long print(List<Field> fields, Values values) {
        long print = 1;
        for (Field field : fields) {
            String value = requireNonNullElse(values.get(field), "");
            for (int i = 0; i <= value.length(); i++) {
                print = Long.rotateLeft((print + (i < value.length() ? value.charAt(i) : -1)) * SPREAD, Integer.SIZE);
            }
        }
        return print;
    }
}
