package interco.agreement.compare;

import interco.base.Ids;
import interco.broker.AgreementCalls;
import interco.broker.spi.Entry;
import interco.data.record.OriginRange;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** One range, cut into smaller ones. The cuts are ids that are due to the subscriber anyway, so they tell it nothing. */
final class Ranges {
    private final OriginRange whole;
    private final NavigableMap<UUID, Digests> byStart = new TreeMap<>(Ids.ORDER);

    /** It sorts the ids. */
    Ranges(OriginRange whole, List<UUID> ids, int size, int fields) {
        this.whole = whole;
        ids.sort(Ids.ORDER);
        byStart.put(whole.from(), new Digests(fields));
        for (int i = size; i < ids.size(); i += size) {
            byStart.put(ids.get(i), new Digests(fields));
        }
    }

    void add(Entry entry) {
        byStart.floorEntry(entry.id()).getValue().add(entry);
    }

    UUID startOf(Entry entry) {
        return byStart.floorKey(entry.id());
    }

    List<AgreementCalls.IdRange> withDigests() {
        return byStart.entrySet().stream()
                .map(range -> new AgreementCalls.IdRange(
                        range.getKey(),
                        Optional.ofNullable(byStart.higherKey(range.getKey())).orElse(whole.until()),
                        range.getValue().bytes()))
                .toList();
    }
}
