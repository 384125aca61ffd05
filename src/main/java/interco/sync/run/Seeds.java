package interco.sync.run;

import interco.intake.held.Held;
import interco.sync.state.Theirs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a chunk of work starts from: some of our records, some of theirs as they were listed, and some of their ids. */
record Seeds(Set<UUID> records, List<Theirs> listed, Set<String> theirIds) {
    static Seeds none() {
        return new Seeds(new LinkedHashSet<>(), new ArrayList<>(), new LinkedHashSet<>());
    }

    static Seeds ofRecords(Collection<UUID> ids) {
        Seeds seeds = none();
        seeds.records.addAll(ids);
        return seeds;
    }

    static Seeds ofListed(List<Theirs> listed) {
        Seeds seeds = none();
        seeds.listed.addAll(listed);
        return seeds;
    }

    static Seeds ofHeld(List<Held> held) {
        Seeds seeds = none();
        held.stream().map(Held::synced).forEach(offer -> seeds.add(offer.recordId(), offer.theirId()));
        return seeds;
    }

    void add(@Nullable UUID record, @Nullable String theirId) {
        Optional.ofNullable(record).ifPresent(records::add);
        Optional.ofNullable(theirId).ifPresent(theirIds::add);
    }

    boolean isEmpty() {
        return records.isEmpty() && listed.isEmpty() && theirIds.isEmpty();
    }
}
