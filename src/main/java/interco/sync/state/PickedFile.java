package interco.sync.state;

import interco.base.Ids;
import interco.base.Json;
import interco.broker.spi.FileFolder;
import interco.db.Tx;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A file that a sync has seen in its folder. One whose size or time changes is a new file.
 *
 * @param doubts the kinds that have stopped it
 */
public record PickedFile(String name, long size, Instant changedAt, Instant seenAt, State state, List<String> doubts) {
    /** Among the doubts: some rows have no key that can be read. */
    public static final String KEYLESS = "keyless";

    public enum State {
        SEEN,
        STOPPED,
        /** It is to be taken as it is, in spite of its doubts. */
        ACCEPTED,
        /** As {@link #ACCEPTED}, with what can be repaired. */
        REPAIRED,
        SKIPPED,
        DONE;

        public boolean isOpen() {
            return this != SKIPPED && this != DONE;
        }
    }

    public static List<PickedFile> all(Tx tx, long sync) {
        return tx.query(
                        "select * from sync_file where company_id = :company and sync_id = :sync order by name collate \"C\"")
                .bind("sync", sync)
                .mapTo(PickedFile.class)
                .list();
    }

    public static Optional<PickedFile> stopped(Tx tx, long sync) {
        return all(tx, sync).stream()
                .filter(file -> file.state == State.STOPPED)
                .findFirst();
    }

    public static void forget(Tx tx, long sync, Collection<String> names) {
        tx.update("delete from sync_file where company_id = :company and sync_id = :sync and name = any (:names)")
                .bind("sync", sync)
                .bindArray("names", String.class, names)
                .execute();
    }

    public boolean is(FileFolder.File file) {
        return name.equals(file.name())
                && size == file.size()
                && changedAt.equals(file.changedAt().truncatedTo(ChronoUnit.MICROS));
    }

    /** Stands for this very file, and the doubts that were shown of it. */
    public String tag() {
        return Ids.hash(Json.write(List.of(name, size, changedAt, doubts)));
    }

    public PickedFile with(State newState, List<String> newDoubts) {
        return new PickedFile(name, size, changedAt, seenAt, newState, newDoubts);
    }

    public void save(Tx tx, long sync) {
        tx.update("""
                insert into sync_file (company_id, sync_id, name, size, changed_at, seen_at, state, doubts)
                values (:company, :sync, :name, :size, :changedAt, :seenAt, :state, :kinds)
                on conflict (company_id, sync_id, name) do update
                set size = excluded.size, changed_at = excluded.changed_at, seen_at = excluded.seen_at, state = excluded.state, doubts = excluded.doubts""")
                .bindMethods(this)
                .bind("sync", sync)
                .bindArray("kinds", String.class, doubts)
                .execute();
    }
}
