package interco.sync.remote;

import interco.access.Company;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import interco.connector.OpenConnector;
import interco.db.Database;
import interco.db.Tx;
import interco.files.FileRecords;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The other side of one sync, as a run sees it: a system of records, or a folder that is read or written. */
public sealed interface Remote permits RecordsRemote, Pickup, Drop {
    /**
     * A listing that has ended well.
     *
     * @param complete whether a record that it lacks is gone, rather than unchanged
     * @param taken stores that all of it has been dealt with
     * @param again how soon there may be more, if that is sooner than usual
     */
    record Listed(
            boolean complete, Consumer<Tx> taken, @Nullable Duration again) {
        static final Listed NOTHING = new Listed(false, tx -> {}, null);
    }

    static Remote of(
            Database database,
            Company company,
            FileRecords files,
            Sync sync,
            SyncMapping mapping,
            OpenConnector connector) {
        return !mapping.hasFiles()
                ? new RecordsRemote(database, sync, mapping, connector)
                : mapping.direction.writes()
                        ? new Drop(database, company.id(), sync, mapping, connector)
                        : new Pickup(database, company.id(), files, sync, mapping, connector);
    }

    /** Whether a record is read from there when it is asked for, rather than remembered. */
    boolean isLive();

    /** Hands over what has changed there, or with {@code full} all that is there. */
    Listed list(boolean full, Consumer<List<Theirs>> reader);

    /** As a full listing, for someone who only looks. It notes nothing. */
    void survey(Consumer<List<Theirs>> reader);

    List<Theirs> byIds(Collection<String> ids);

    /** Those that may have these keys. Which is whose is for the caller to tell. */
    List<Theirs> byKeys(List<List<@Nullable String>> keys);

    List<Written> write(List<Write> writes);

    /** Runs in the transaction that stores the outcome of a write that was done. */
    default void written(Tx tx, Map<UUID, Write> byRecord) {}

    /** At the end of a run. */
    default void finish() {}
}
