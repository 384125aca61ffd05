package interco.sync.remote;

import static java.util.Objects.requireNonNullElse;

import interco.base.Fingerprints;
import interco.base.Text;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import interco.connector.OpenConnector;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Database;
import interco.db.Tx;
import interco.files.export.CsvOutput;
import interco.files.plan.ChangeMark;
import interco.files.read.Scratch;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.FieldLink;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncSpec;
import interco.sync.state.Theirs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * A folder that is written. Each write is stored as a line along with its baseline, and at the end of a run the lines become files. A file
 * is named for its first line, so one that is dropped again after a lost reply takes its own place.
 */
final class Drop implements Remote {
    private static final int LINES_AT_ONCE = 1000;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private record Line(
            long number,
            Instant at,
            ChangeMark change,
            String theirId,
            @Nullable String previousId,
            Values theirs) {}

    private final Database database;
    private final int company;
    private final Sync sync;
    private final SyncMapping mapping;
    private final OpenConnector connector;

    Drop(Database database, int company, Sync sync, SyncMapping mapping, OpenConnector connector) {
        this.database = database;
        this.company = company;
        this.sync = sync;
        this.mapping = mapping;
        this.connector = connector;
    }

    @Override
    public boolean isLive() {
        return false;
    }

    @Override
    public Listed list(boolean full, Consumer<List<Theirs>> reader) {
        connector.test();
        return Listed.NOTHING;
    }

    @Override
    public void survey(Consumer<List<Theirs>> reader) {
        connector.test();
    }

    @Override
    public List<Theirs> byIds(Collection<String> ids) {
        return database.in(company, tx -> new Baselines(tx, sync.id()).byTheirIds(ids)).values().stream()
                .map(mapping::remembered)
                .toList();
    }

    @Override
    public List<Theirs> byKeys(List<List<@Nullable String>> keys) {
        return byIds(
                keys.stream().map(key -> SyncMapping.joined(mapping.id, key)).toList());
    }

    private static RemoteRecord after(Write write) {
        if (write instanceof Write.Create create) {
            return RemoteRecord.of(create.values());
        }
        if (write instanceof Write.Change change) {
            Map<String, @Nullable String> values = new HashMap<>(change.seen().values());
            values.putAll(change.values());
            return RemoteRecord.of(values);
        }
        return ((Write.Delete) write).seen();
    }

    @Override
    public List<Written> write(List<Write> writes) {
        return writes.stream()
                .<Written>map(write -> new Written.Done(after(write)))
                .toList();
    }

    @Override
    public void written(Tx tx, Map<UUID, Write> byRecord) {
        PreparedBatch lines = tx.batch("""
                insert into sync_line (company_id, sync_id, at, record_id, change, their_id, previous_id, theirs)
                values (:company, :sync, :now, :record, :change, :theirId, :previous, :theirs)""");
        byRecord.forEach((record, write) -> {
            Theirs theirs = mapping.theirs(after(write));
            String before = write instanceof Write.Change change
                    ? mapping.theirs(change.seen()).id()
                    : theirs.id();
            Map<Integer, @Nullable String> values = new HashMap<>();
            mapping.links.forEach(link -> values.put(link.slot(), theirs.get(link)));
            lines.bind("company", company)
                    .bind("sync", sync.id())
                    .bind("now", tx.now())
                    .bind("record", record)
                    .bind(
                            "change",
                            write instanceof Write.Create
                                    ? ChangeMark.CREATED
                                    : write instanceof Write.Delete
                                            ? ChangeMark.DELETED
                                            : before.equals(theirs.id()) ? ChangeMark.UPDATED : ChangeMark.RENAMED)
                    .bind("theirId", theirs.id())
                    .bind("previous", before.equals(theirs.id()) ? null : before)
                    .bind("theirs", Values.EMPTY.with(values).stored())
                    .add();
        });
        lines.execute();
    }

    private List<Line> lines(long after) {
        return database.in(
                company,
                tx -> tx.query("""
                select number, at, change, their_id, previous_id, theirs from sync_line
                where company_id = :company and sync_id = :sync and number > :after order by number limit :limit""")
                        .bind("sync", sync.id())
                        .bind("after", after)
                        .bind("limit", Parts.size(tx, mapping.table, LINES_AT_ONCE))
                        .map((row, context) -> new Line(
                                row.getLong(1),
                                row.getTimestamp(2).toInstant(),
                                Text.constant(ChangeMark.class, row.getString(3))
                                        .orElseThrow(),
                                row.getString(4),
                                row.getString(5),
                                Values.read(row.getBytes(6))))
                        .list());
    }

    @Override
    public void finish() {
        for (List<Line> lines = lines(0); !lines.isEmpty(); lines = lines(0)) {
            Line first = lines.get(0);
            boolean changes = mapping.spec.files() == SyncSpec.FileContent.CHANGES;
            try (Scratch file = new Scratch()) {
                long last;
                try (CsvOutput csv = open(file, changes)) {
                    last = changes ? writeChanges(csv) : writeAll(csv);
                }
                connector.files(folder -> {
                    try (InputStream content = file.read()) {
                        folder.write(
                                mapping.entity
                                        .name()
                                        .replace(
                                                "*",
                                                STAMP.format(first.at)
                                                        + String.format(Locale.ROOT, "-%010d", first.number)),
                                content);
                    }
                    return true;
                });
                database.run(
                        company,
                        tx -> tx.update(
                                        "delete from sync_line where company_id = :company and sync_id = :sync and number <= :last")
                                .bind("sync", sync.id())
                                .bind("last", last)
                                .execute());
            }
        }
    }

    private CsvOutput open(Scratch file, boolean changes) {
        List<String> headers =
                new ArrayList<>(mapping.links.stream().map(FieldLink::name).toList());
        List<FieldType> types =
                new ArrayList<>(mapping.links.stream().map(FieldLink::theirType).toList());
        headers.addAll(mapping.constants.keySet());
        headers.addAll(changes ? List.of(ChangeMark.COLUMN, ChangeMark.PREVIOUS_KEY) : List.of());
        types.addAll(Collections.nCopies(headers.size() - types.size(), FieldType.TEXT));
        try {
            return CsvOutput.forProgram(file.write(), headers, types);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeRow(CsvOutput csv, String theirId, Values values, List<String> marks) {
        Theirs theirs = mapping.remembered(new Baseline(
                Records.FIRST_ID, theirId, Values.EMPTY, values, mapping.version, false, false, null, false, null));
        List<@Nullable String> cells = new ArrayList<>();
        mapping.links.forEach(link -> cells.add(theirs.get(link)));
        cells.addAll(mapping.constants.values());
        cells.addAll(marks);
        csv.write(cells.toArray(String[]::new));
    }

    /** A file names no key twice, so its reader need not heed the order of its rows. Returns the number of its last line. */
    private long writeChanges(CsvOutput csv) {
        Fingerprints keys = new Fingerprints();
        long last = 0;
        for (List<Line> lines = lines(0); !lines.isEmpty(); lines = lines(last)) {
            for (Line line : lines) {
                if (!keys.add(0, line.theirId) || (line.previousId != null && !keys.add(0, line.previousId))) {
                    return last;
                }
                writeRow(
                        csv,
                        line.theirId,
                        line.theirs,
                        List.of(Text.word(line.change), Table.showKey(requireNonNullElse(line.previousId, ""))));
                last = line.number;
            }
        }
        return last;
    }

    private long writeAll(CsvOutput csv) {
        return database.snapshot(company, tx -> {
            Baselines baselines = new Baselines(tx, sync.id());
            int size = Parts.size(tx, mapping.table, LINES_AT_ONCE);
            Parts.draw(size * Parts.weightOfOne(tx, mapping.table));
            for (List<Baseline> page = baselines.pageOfTheirs("", size);
                    !page.isEmpty();
                    page = baselines.pageOfTheirs(page.get(page.size() - 1).theirId(), size)) {
                page.forEach(baseline -> writeRow(csv, baseline.theirId(), baseline.theirs(), List.of()));
            }
            return tx.query("select max(number) from sync_line where company_id = :company and sync_id = :sync")
                    .bind("sync", sync.id())
                    .mapTo(Long.class)
                    .findOne()
                    .orElse(0L);
        });
    }
}
