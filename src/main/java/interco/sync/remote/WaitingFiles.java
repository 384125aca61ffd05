package interco.sync.remote;

import static java.util.stream.Collectors.toSet;

import interco.broker.spi.FileFolder;
import interco.connector.OpenConnector;
import interco.db.Tx;
import interco.sync.state.PickedFile;
import interco.work.Housekeeping;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a folder that count for a sync, and what is remembered of each. */
record WaitingFiles(long sync, OpenConnector connector, String pattern, boolean fullLists) {
    List<FileFolder.File> listed() {
        List<FileFolder.File> all = FolderFiles.matching(connector, pattern);
        return fullLists ? FolderFiles.newest(all).stream().toList() : all;
    }

    /** When it is archived, an older list that is left must not count. */
    private Optional<PickedFile> lastFullList(Collection<PickedFile> files) {
        return files.stream()
                .filter(file -> fullLists && file.state() == PickedFile.State.DONE)
                .max(Comparator.comparing(PickedFile::changedAt));
    }

    /** What is known of each file that is there, as far as it is still the same file. */
    List<PickedFile> known(Tx tx, List<FileFolder.File> listed) {
        Map<String, PickedFile> known =
                PickedFile.all(tx, sync).stream().collect(Collectors.toMap(PickedFile::name, file -> file));
        Optional<PickedFile> last = lastFullList(known.values());
        return listed.stream()
                .filter(file -> last.filter(taken -> !taken.name().equals(file.name())
                                && taken.changedAt().isAfter(file.changedAt()))
                        .isEmpty())
                .map(file -> Optional.ofNullable(known.get(file.name()))
                        .filter(one -> one.is(file))
                        .orElseGet(() -> new PickedFile(
                                file.name(),
                                file.size(),
                                file.changedAt().truncatedTo(ChronoUnit.MICROS),
                                tx.now(),
                                PickedFile.State.SEEN,
                                List.of())))
                .toList();
    }

    /** A folder that seems empty for a moment must not have its changes applied a second time, so what is done is remembered for a while. */
    List<PickedFile> note(Tx tx, List<FileFolder.File> listed) {
        Set<PickedFile> before = new HashSet<>(PickedFile.all(tx, sync));
        List<PickedFile> now = known(tx, listed);
        now.stream().filter(file -> !before.contains(file)).forEach(file -> file.save(tx, sync));
        Set<String> names = Stream.concat(now.stream(), lastFullList(before).stream())
                .map(PickedFile::name)
                .collect(toSet());
        PickedFile.forget(
                tx,
                sync,
                before.stream()
                        .filter(file -> !names.contains(file.name())
                                && (file.state().isOpen()
                                        || file.seenAt()
                                                .plus(Housekeeping.Retention.USUAL.messages())
                                                .isBefore(tx.now())))
                        .map(PickedFile::name)
                        .toList());
        return now;
    }
}
