package interco.announce;

import interco.data.table.Table;
import interco.data.write.Erasure;
import interco.db.Tx;
import interco.document.Document;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Takes erased records out of what has been announced. */
public final class AnnouncementErasure {
    private AnnouncementErasure() {}

    /** The documents about such a record go, and its receivers get a Delete, which has only its key. */
    public static void clear(Tx tx, List<Erasure> erasures) {
        Map<Announcement, AnnounceStep> steps = new LinkedHashMap<>();
        // This waits for the steps that are under way.
        Announcement.all(tx).forEach(one -> AnnounceStep.of(tx, one.id()).ifPresent(step -> steps.put(one, step)));
        for (Erasure erasure : erasures) {
            UUID record = erasure.recordId();
            if (record == null || erasure.keys().isEmpty()) {
                continue;
            }
            List<Document> removed = Document.removeAbout(tx, record);
            steps.forEach((one, step) -> {
                // Under a filter, a receiver that is not known to have had the record must not learn its key.
                if (Objects.equals(erasure.tableId(), one.table().id())
                        && Table.keyParts(erasure.keys().get(0)).size()
                                == one.table().keyFields().size()
                        && (one.spec().filter() == null
                                || removed.stream()
                                        .anyMatch(document -> document.senderId()
                                                        == one.point().id()
                                                && document.name()
                                                        .equals(one.spec().document())))) {
                    step.sendDelete(record, erasure.keys().get(0));
                }
            });
        }
    }
}
