package interco.sync;

import static java.util.Objects.requireNonNull;

import interco.data.table.Table;
import interco.sync.state.Sync;
import interco.sync.state.SyncSpec;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells which changes of a sync would get round a table's approval. */
final class ApprovedWrites {
    private ApprovedWrites() {}

    /** What it reads is proposed anyway. What it writes must be the approved value, and go where it went. */
    static boolean areAltered(Table table, @Nullable Sync before, SyncSpec spec) {
        if (!table.control().hasApproval() || !requireNonNull(spec.direction()).writes()) {
            return false;
        }
        Set<SyncSpec.FieldSpec> old = before == null || !before.direction().writes()
                ? Set.of()
                : Set.copyOf(requireNonNull(before.spec().fields()));
        Set<SyncSpec.FieldSpec> now = Set.copyOf(requireNonNull(spec.fields()));
        Predicate<SyncSpec.FieldSpec> approved = one -> table.field(one.field())
                .map(field -> table.control().approves(field.slot()) || table.isKey(field))
                .orElse(true);
        SyncSpec.FieldSpec block = spec.block();
        boolean blockOverwrites = block != null
                && now.stream()
                        .filter(approved)
                        .anyMatch(one -> one.field() != null && Objects.equals(one.remote(), block.remote()))
                && (before == null || !block.equals(before.spec().block()));
        return blockOverwrites
                || now.stream()
                        .filter(one -> !old.contains(one))
                        .filter(approved)
                        .anyMatch(one -> one.constant() != null || one.map() != null)
                || old.stream().filter(one -> !now.contains(one)).anyMatch(approved);
    }
}
