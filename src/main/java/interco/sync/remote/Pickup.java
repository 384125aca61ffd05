package interco.sync.remote;

import static java.util.stream.Collectors.joining;

import interco.base.Fingerprints;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.FileFolder;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import interco.connector.OpenConnector;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Database;
import interco.files.FileRecords;
import interco.files.ImportDoubt;
import interco.files.plan.Choices;
import interco.files.read.Scratch;
import interco.intake.held.Held;
import interco.intake.held.SyncedOffer;
import interco.sync.state.Baselines;
import interco.sync.state.PickedFile;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncSpec;
import interco.sync.state.Theirs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder whose files are read: each list of changes once and in the order of their names, or the newest full list. A file can't be
 * asked for one record, so the baseline or the held record answers.
 */
final class Pickup implements Remote {
    /** A file that is half written reads well, so it must have stayed as it is for this long. */
    private static final Duration SETTLING = Duration.ofSeconds(5);

    private final Database database;
    private final int company;
    private final FileRecords files;
    private final Sync sync;
    private final SyncMapping mapping;
    private final OpenConnector connector;
    private final boolean fullLists;
    private final WaitingFiles waiting;

    /** Of the file at hand: the records that it has, and those that it says are gone. */
    private final Fingerprints present = new Fingerprints();

    private final Fingerprints gone = new Fingerprints();
    private boolean complete;

    Pickup(Database database, int company, FileRecords files, Sync sync, SyncMapping mapping, OpenConnector connector) {
        this.database = database;
        this.company = company;
        this.files = files;
        this.sync = sync;
        this.mapping = mapping;
        this.connector = connector;
        fullLists = mapping.spec.files() == SyncSpec.FileContent.FULL;
        waiting = new WaitingFiles(sync.id(), connector, mapping.entity.name(), fullLists);
    }

    @Override
    public boolean isLive() {
        return false;
    }

    /** Only a full run that was asked for readsa full list a second time, since the mapping may have changed. */
    @Override
    public Listed list(boolean full, Consumer<List<Theirs>> reader) {
        List<FileFolder.File> listed = waiting.listed();
        List<PickedFile> open = database.in(company, tx -> waiting.note(tx, listed)).stream()
                .filter(file -> file.state().isOpen()
                        || (file.state() == PickedFile.State.DONE && fullLists && sync.isFullAsked()))
                .toList();
        if (open.isEmpty()) {
            return Listed.NOTHING;
        }
        PickedFile file = open.get(0);
        Listed later = new Listed(false, tx -> {}, SETTLING);
        if (file.state() == PickedFile.State.SEEN
                && file.seenAt().plus(SETTLING).isAfter(database.now())) {
            return later;
        }
        if (file.state() == PickedFile.State.STOPPED
                && sync.problem() != null
                && sync.trouble() == Sync.Trouble.STOPPED
                && !sync.isFullAsked()
                && sync.pollsAsked() == sync.pollsDone()) {
            throw new Stopped(sync.problem());
        }
        try (Scratch copy = FolderFiles.download(connector, asListed(file))) {
            if (copy.size() != file.size() || waiting.listed().stream().noneMatch(file::is)) {
                return later;
            }
            FileRecords.Objections objections = read(file, copy, reader);
            List<String> kinds = new ArrayList<>(objections.doubts().stream()
                    .map(doubt -> Text.word(doubt.kind()))
                    .toList());
            if (objections.keyless() != null && !accepts(file, PickedFile.KEYLESS)) {
                kinds.add(PickedFile.KEYLESS);
            }
            if (!kinds.isEmpty()) {
                throw stop(file, kinds, words(objections));
            }
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.UNAVAILABLE) {
                return later;
            }
            throw stop(file, List.of(), refusal.detail());
        }
        return new Listed(
                complete,
                tx -> file.with(PickedFile.State.DONE, file.doubts()).save(tx, sync.id()),
                open.size() > 1 ? Duration.ZERO : null);
    }

    private static FileFolder.File asListed(PickedFile file) {
        return new FileFolder.File(file.name(), file.size(), file.changedAt());
    }

    private static String words(FileRecords.Objections objections) {
        return Stream.concat(
                        objections.doubts().stream().map(ImportDoubt::detail), Stream.ofNullable(objections.keyless()))
                .collect(joining(" "));
    }

    private Stopped stop(PickedFile file, List<String> kinds, String why) {
        database.run(company, tx -> file.with(PickedFile.State.STOPPED, kinds).save(tx, sync.id()));
        return new Stopped("Nothing was taken from the file %s. %s".formatted(Text.quote(file.name()), why));
    }

    private static boolean accepts(PickedFile file, String doubt) {
        return (file.state() == PickedFile.State.ACCEPTED || file.state() == PickedFile.State.REPAIRED)
                && file.doubts().contains(doubt);
    }

    /** A file without records removes nothing, and nor does one of which some rows were passed over. */
    private FileRecords.Objections read(PickedFile file, Scratch copy, Consumer<List<Theirs>> reader) {
        if (file.size() == 0) {
            return new FileRecords.Objections(List.of(), null);
        }
        List<String> accepted = file.doubts().stream()
                .filter(doubt -> accepts(file, doubt) && !doubt.equals(PickedFile.KEYLESS))
                .toList();
        Choices choices = new Choices(Map.of(
                "mode",
                List.of(fullLists ? "replace" : "merge"),
                "accept",
                accepted,
                "repair",
                file.state() == PickedFile.State.REPAIRED ? accepted : List.of()));
        AtomicLong rows = new AtomicLong();
        FileRecords.Objections objections =
                files.read(company, copy, view(), choices, accepts(file, PickedFile.KEYLESS), entries -> {
                    rows.addAndGet(entries.size());
                    reader.accept(overHeld(entries.stream().map(this::theirs).toList()));
                });
        complete = fullLists && rows.get() > 0 && objections.keyless() == null;
        return objections;
    }

    /** The table as the file has it: its mapped fields, under their columns' names. The rest is checked when a record is taken. */
    private Table view() {
        Table table = mapping.table;
        return new Table(
                table.id(),
                table.code(),
                table.name(),
                new Table.Layout(
                        table.layout().key(),
                        mapping.links.stream()
                                .map(link -> {
                                    Field field = link.field();
                                    boolean asText = link.theirType() != field.type();
                                    return new Field(
                                            field.slot(),
                                            field.code(),
                                            link.name(),
                                            link.theirType(),
                                            field.required() && table.isKey(field),
                                            asText ? null : field.maxLength(),
                                            asText ? List.of() : field.options(),
                                            null,
                                            Map.of());
                                })
                                .toList(),
                        List.of()),
                table.idOffset());
    }

    private Theirs theirs(FileRecords.Entry entry) {
        Map<String, @Nullable String> values = new HashMap<>();
        mapping.links.stream()
                .filter(link -> entry.values().containsKey(link.slot()))
                .forEach(link -> values.put(link.name(), entry.values().get(link.slot())));
        Theirs row = mapping.theirs(new RemoteRecord(values, null, Set.of(), entry.problem()));
        Theirs theirs = new Theirs(row.id(), row.record(), entry.formerKey(), entry.gone());
        (mapping.hides(theirs) ? gone : present).add(0, theirs.id());
        return theirs;
    }

    /** A file with fewer columns leaves the rest of a held row as it was. */
    private List<Theirs> overHeld(List<Theirs> rows) {
        Map<String, RemoteRecord> earlier = new HashMap<>();
        held(rows.stream()
                        .flatMap(row -> Stream.concat(Stream.of(row.id()), Stream.ofNullable(row.formerId())))
                        .filter(Text::isStorable)
                        .toList())
                .forEach(row -> earlier.put(row.id(), row.record()));
        return rows.stream()
                .map(row -> {
                    RemoteRecord before = earlier.getOrDefault(row.id(), earlier.get(row.formerId()));
                    if (before == null
                            || row.record()
                                    .values()
                                    .keySet()
                                    .containsAll(before.values().keySet())) {
                        return row;
                    }
                    Map<String, @Nullable String> values = new HashMap<>(before.values());
                    values.putAll(row.record().values());
                    return new Theirs(
                            row.id(),
                            new RemoteRecord(
                                    values,
                                    null,
                                    Set.of(),
                                    row.record().problem() != null
                                            ? row.record().problem()
                                            : before.problem()),
                            row.formerId(),
                            row.gone());
                })
                .toList();
    }

    private List<Theirs> held(List<String> ids) {
        List<Theirs> rows = new ArrayList<>();
        for (Held held : database.in(company, tx -> Held.byKeys(tx, mapping.table.id(), ids))) {
            if (held.offer() instanceof SyncedOffer offer && offer.source() == sync.id() && offer.row() != null) {
                rows.add(new Theirs(held.key(), offer.row(), offer.formerId(), false));
            }
        }
        return rows;
    }

    @Override
    public void survey(Consumer<List<Theirs>> reader) {
        List<FileFolder.File> listed = waiting.listed();
        database.in(company, tx -> waiting.known(tx, listed)).stream()
                .filter(file -> fullLists || file.state().isOpen())
                .findFirst()
                .ifPresent(file -> {
                    try (Scratch copy = FolderFiles.download(connector, asListed(file))) {
                        FileRecords.Objections objections = read(file, copy, reader);
                        if (!objections.doubts().isEmpty()
                                || (objections.keyless() != null && !accepts(file, PickedFile.KEYLESS))) {
                            throw new Refusal(
                                            Refusal.Kind.INVALID,
                                            "The file %s would stop the sync. %s"
                                                    .formatted(Text.quote(file.name()), words(objections)))
                                    .withDoubts(objections.doubts());
                        }
                    }
                });
    }

    @Override
    public List<Theirs> byIds(Collection<String> wanted) {
        List<String> ids = wanted.stream()
                .filter(id -> present.has(0, id) || !(complete || gone.has(0, id)))
                .toList();
        Map<String, Theirs> known = new HashMap<>();
        database.in(company, tx -> new Baselines(tx, sync.id()).byTheirIds(ids))
                .forEach((id, baseline) -> known.put(id, mapping.remembered(baseline)));
        held(ids).forEach(row -> known.put(row.id(), row));
        return List.copyOf(known.values());
    }

    @Override
    public List<Theirs> byKeys(List<List<@Nullable String>> keys) {
        return byIds(
                keys.stream().map(key -> SyncMapping.joined(mapping.id, key)).toList());
    }

    @Override
    public List<Written> write(List<Write> writes) {
        throw new IllegalStateException("A folder that is read is never written.");
    }
}
