package interco.sync.state;

import interco.base.Refusal;
import interco.base.Text;
import interco.connector.ConnectorSetup;
import interco.data.record.DataRecord;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.SyncedOffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** How one record stands with one sync, as far as is known without asking the outside system. */
public record RecordStanding(Sync sync, String system, State state, String detail) {
    /** The worst first. */
    public enum State {
        HELD,
        /** Someone has let a difference stand. */
        DIFFERENT,
        WAITING,
        /** It is not due there: filtered out, withdrawn, or only this company's. */
        NOT_DUE,
        CURRENT
    }

    public static List<RecordStanding> of(Tx tx, Table table, DataRecord record) {
        return Sync.on(tx, table).stream().map(sync -> of(tx, sync, record)).toList();
    }

    /** For a publisher, which learns a reason code and nothing else. Null where no sync writes the table. */
    public static @Nullable String forPublisher(Tx tx, Table table, DataRecord record) {
        return of(tx, table, record).stream()
                .filter(one -> one.sync.direction().writes())
                .map(RecordStanding::state)
                .min(Comparator.naturalOrder())
                .map(Text::word)
                .orElse(null);
    }

    private static RecordStanding of(Tx tx, Sync sync, DataRecord record) {
        String system = ConnectorSetup.byId(tx, sync.connectorId()).name();
        BiFunction<State, String, RecordStanding> standing =
                (state, detail) -> new RecordStanding(sync, system, state, detail);
        Optional<Held> held = Held.byOrigins(tx, sync.tableId(), List.of(SyncedOffer.originOf(record.id()))).stream()
                .filter(one -> one.offer().source() == sync.id())
                .findFirst();
        if (held.isPresent()) {
            return standing.apply(
                    held.get().reason().isListed() ? State.HELD : State.NOT_DUE,
                    held.get().detail());
        }
        SyncMapping mapping;
        try {
            mapping = SyncMapping.of(tx, sync);
        } catch (Refusal refusal) {
            return standing.apply(State.WAITING, refusal.detail());
        }
        Baseline baseline =
                new Baselines(tx, sync.id()).byRecords(List.of(record.id())).get(record.id());
        String why = sync.isPaused() ? " The sync is paused." : sync.problem() != null ? " " + sync.problem() : "";
        if (!mapping.isDue(record)) {
            return baseline != null && !baseline.removed()
                    ? standing.apply(State.WAITING, "Its removal has not got there yet." + why)
                    : standing.apply(
                            State.NOT_DUE,
                            baseline == null
                                    ? "It is not due there."
                                    : baseline.blocked() ? "It is blocked there." : "It is left there as it was.");
        }
        if (baseline == null && !sync.direction().writes()) {
            return standing.apply(State.NOT_DUE, "It was not read from there.");
        }
        if (baseline != null
                && !baseline.removed()
                && mapping.isUnchangedHere(baseline, record)
                && isApart(mapping, baseline)) {
            return standing.apply(State.DIFFERENT, "It has other values there, which someone has let stand.");
        }
        boolean undropped = tx.query(
                        "select exists (select from sync_line where company_id = :company and sync_id = :sync and record_id = :record)")
                .bind("sync", sync.id())
                .bind("record", record.id())
                .mapTo(Boolean.class)
                .one();
        return baseline == null
                        || baseline.removed()
                        || baseline.removal() != null
                        || undropped
                        || !mapping.isUnchangedHere(baseline, record)
                ? standing.apply(
                        State.WAITING,
                        (baseline != null && baseline.removal() != null
                                        ? "It seems to be deleted there."
                                        : "This version has not got there yet.")
                                + why)
                : standing.apply(
                        State.CURRENT,
                        mapping.hasFiles()
                                ? sync.direction().writes()
                                        ? "This version is in a file there."
                                        : "It is as the last file had it."
                                : "It had this version when the sync last looked.");
    }

    private static boolean isApart(SyncMapping mapping, Baseline baseline) {
        Theirs theirs = mapping.remembered(baseline);
        return mapping.links.stream().anyMatch(link -> {
            String ours = baseline.ours().get(link.slot());
            return ours != null
                    && theirs.has(link)
                    && !link.agrees(ours, theirs.record())
                    && !link.keeps(link.toTheirs(ours), theirs.record());
        });
    }
}
