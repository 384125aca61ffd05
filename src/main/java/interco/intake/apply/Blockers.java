package interco.intake.apply;

import static java.util.Objects.requireNonNull;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.rule.Uniqueness;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.write.KeyCheck;
import interco.db.Tx;
import interco.intake.held.Offer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds the supplied records that must change before another can. */
final class Blockers {
    private Blockers() {}

    /** Empty where something else is in the revision's way too, such as one of the company's own records. */
    static Optional<Set<Offer.Id>> of(Tx tx, Revision revision) {
        Table table = revision.table();
        List<String> key = revision.takesKey() ? List.of(requireNonNull(revision.key())) : List.of();
        List<UUID> twins = Uniqueness.refused(tx, List.of(revision)).stream()
                .map(Uniqueness.Twin::holder)
                .toList();
        List<Optional<Offer.Id>> found = new ArrayList<>();
        Stream.concat(
                        Records.byKeys(tx, table, key).values().stream(),
                        Records.byIds(tx, table, twins).values().stream())
                .filter(DataRecord::isActive)
                .forEach(holder -> found.add(Offer.Id.supplying(table, holder)));
        for (KeyCheck.Dangling missing : new KeyCheck(tx, List.of(revision)).dangling()) {
            found.add(presentTarget(tx, revision, missing.reference()));
        }
        Set<Offer.Id> blockers = new HashSet<>();
        found.forEach(one -> one.ifPresent(blockers::add));
        return found.contains(Optional.empty()) ? Optional.empty() : Optional.of(blockers);
    }

    /**
     * A reference to a missing key may be following the rename of the record that it points at now. Not so one in a key: a change that is released there could be
     * renamed back with its target, again and again.
     */
    private static Optional<Offer.Id> presentTarget(Tx tx, Revision revision, Reference reference) {
        return Optional.ofNullable(
                        reference.keyIn(requireNonNull(revision.before()).values()))
                .filter(key -> !revision.table().isKey(reference.field()))
                .map(key -> Records.byKeys(tx, reference.to(), List.of(key)).get(key))
                .flatMap(target -> Offer.Id.supplying(reference.to(), target));
    }
}
