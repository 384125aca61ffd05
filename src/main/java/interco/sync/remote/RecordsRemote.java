package interco.sync.remote;

import static java.util.Objects.requireNonNull;

import interco.base.Json;
import interco.broker.spi.Property;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import interco.connector.OpenConnector;
import interco.data.record.Parts;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Database;
import interco.sync.state.Cursor;
import interco.sync.state.FieldLink;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An entity of a system that keeps records. */
final class RecordsRemote implements Remote {
    private static final long MOST_RECORDS = 5_000_000;

    private final Database database;
    private final Sync sync;
    private final SyncMapping mapping;
    private final OpenConnector connector;
    private long listed;
    private @Nullable String highest;

    RecordsRemote(Database database, Sync sync, SyncMapping mapping, OpenConnector connector) {
        this.database = database;
        this.sync = sync;
        this.mapping = mapping;
        this.connector = connector;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    /** A sync that only writes looks there once a day. In between it only sees that it still can. */
    @Override
    public Listed list(boolean full, Consumer<List<Theirs>> reader) {
        if (!full && !mapping.direction.reads()) {
            connector.test();
            return Listed.NOTHING;
        }
        Instant started = database.now();
        Cursor cursor = sync.cursor();
        Property stamp = mapping.cursor;
        String after = full || cursor == null || stamp == null ? null : cursor.safe();
        read(after, page -> {
            if (stamp != null) {
                page.forEach(theirs -> note(stamp, theirs.record().values().get(stamp.name()), started));
            }
            reader.accept(page);
        });
        Cursor next = stamp == null
                ? null
                : cursor != null
                        ? cursor.next(highest, started, database.now())
                        : highest == null ? null : Cursor.first(stamp, highest, started, database.now());
        return new Listed(
                after == null,
                tx -> tx.update(
                                "update sync set cursor = cast(:cursor as jsonb) where company_id = :company and id = :id")
                        .bind("cursor", next == null ? null : Json.write(next))
                        .bind("id", sync.id())
                        .execute(),
                null);
    }

    /** One stamp far in the future would hide every change until then. */
    private void note(Property stamp, @Nullable String value, Instant now) {
        FieldType type = FieldLink.typeOf(stamp);
        if (value != null
                && type.spell(value) != null
                && (highest == null || type.compare(value, highest) > 0)
                && (type != FieldType.DATETIME
                        || OffsetDateTime.parse(value).toInstant().isBefore(now.plus(Cursor.CLOCKS_DIFFER)))) {
            highest = value;
        }
    }

    @Override
    public void survey(Consumer<List<Theirs>> reader) {
        read(null, reader);
    }

    private void read(@Nullable String after, Consumer<List<Theirs>> reader) {
        listed = 0;
        Predicate<List<RemoteRecord>> page = records -> {
            try {
                reader.accept(theirs(records));
            } catch (RuntimeException e) {
                throw new OpenConnector.OwnFailure(e);
            }
            listed += records.size();
            return listed <= MOST_RECORDS;
        };
        connector.records(system -> {
            if (after == null) {
                system.list(mapping.selection, page);
            } else {
                system.listAfter(mapping.selection, requireNonNull(mapping.cursor), after, page);
            }
            if (listed > MOST_RECORDS) {
                throw new IOException("It lists more than 5,000,000 records, which is the most that a sync reads.");
            }
            return true;
        });
    }

    private List<Theirs> theirs(List<RemoteRecord> records) {
        Parts.draw(records.stream()
                .mapToLong(record -> Values.weight(
                        record.values().values().stream()
                                .filter(Objects::nonNull)
                                .mapToLong(String::length)
                                .sum(),
                        2 * record.values().size()))
                .sum());
        return records.stream().map(mapping::theirs).toList();
    }

    @Override
    public List<Theirs> byIds(Collection<String> ids) {
        List<List<@Nullable String>> values = new ArrayList<>();
        for (String id : ids) {
            List<@Nullable String> parts = new ArrayList<>(Table.keyParts(id));
            parts.replaceAll(part -> "".equals(part) ? null : part);
            values.add(parts);
        }
        return find(mapping.id, values);
    }

    @Override
    public List<Theirs> byKeys(List<List<@Nullable String>> keys) {
        return find(mapping.keyLinks.stream().map(FieldLink::property).toList(), keys);
    }

    /** What is no value of its property's type is no record's, and would fail the search for all the others. */
    private List<Theirs> find(List<Property> by, List<List<@Nullable String>> values) {
        List<List<@Nullable String>> possible = values.stream()
                .filter(one -> one.size() == by.size()
                        && IntStream.range(0, by.size())
                                .allMatch(i -> FieldLink.objection("", by.get(i), one.get(i))
                                        .isEmpty()))
                .toList();
        return possible.isEmpty()
                ? List.of()
                : connector.records(system -> theirs(system.find(mapping.selection, by, possible)));
    }

    @Override
    public List<Written> write(List<Write> writes) {
        return connector.records(system -> {
            List<Written> written = system.write(mapping.selection, writes);
            if (written.size() != writes.size()) {
                throw new IOException("The connector did not answer for each record.");
            }
            return written;
        });
    }
}
