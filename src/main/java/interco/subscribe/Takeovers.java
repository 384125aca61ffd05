package interco.subscribe;

import interco.data.proposal.Approval;
import interco.data.record.RecordCounts;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.mapping.Mapping;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Tells where a subscription's set-up would get round approval. */
final class Takeovers {
    private Takeovers() {}

    /** {@code adopted} and {@code adopts} say whether it adopts matches unasked, before and after. */
    static List<Table> of(Tx tx, Mapping before, Mapping after, boolean adopted, boolean adopts) {
        return Catalog.of(tx).all().stream()
                .filter(table -> !Approval.guardedSlots(Catalog.of(tx), table).isEmpty())
                .filter(table -> {
                    Set<Integer> guarded = Approval.guardedSlots(Catalog.of(tx), table);
                    Optional<Mapping.TableMap> old = into(before, table);
                    Optional<Mapping.TableMap> now = into(after, table);
                    boolean sameRecords = old.isPresent()
                            && now.isPresent()
                            && old.get().source().equals(now.get().source());
                    boolean mayWithdraw = old.isPresent()
                            && !(sameRecords
                                    && old.get()
                                            .filter()
                                            .entrySet()
                                            .containsAll(
                                                    now.orElseThrow().filter().entrySet()));
                    boolean mayAdopt = adopts
                            && now.isPresent()
                            && !(adopted
                                    && sameRecords
                                    && old.orElseThrow()
                                            .matchOn()
                                            .equals(now.get().matchOn()));
                    return mayAdopt
                            || (mayWithdraw
                                    && table.control().hasApproval()
                                    && RecordCounts.of(tx).in(table) > 0)
                            || now.stream()
                                    .flatMap(map -> map.fields().stream())
                                    .filter(rule -> guarded.contains(rule.slot()))
                                    .anyMatch(rule -> replaces(
                                            tx,
                                            table,
                                            rule,
                                            old.filter(was -> sameRecords).stream()
                                                    .flatMap(was -> was.fields().stream())
                                                    .filter(was -> fillsAlike(was, rule))
                                                    .findFirst()));
                })
                .toList();
    }

    private static Optional<Mapping.TableMap> into(Mapping mapping, Table table) {
        return mapping.tables().stream()
                .filter(map -> map.tableId() == table.id())
                .findFirst();
    }

    /** Whether a field gets a constant or a value map, or its stored values give way to the publisher's. */
    private static boolean replaces(Tx tx, Table table, Mapping.FieldMap rule, Optional<Mapping.FieldMap> alike) {
        return (alike.isEmpty() && (rule.source() == null || !rule.map().isEmpty()))
                || (alike.filter(was -> rule.localEdits().compareTo(was.localEdits()) >= 0)
                                .isEmpty()
                        && Records.anyFilled(
                                tx, table, table.fieldAt(rule.slot()).orElseThrow()));
    }

    private static boolean fillsAlike(Mapping.FieldMap one, Mapping.FieldMap other) {
        return one.slot() == other.slot()
                && Objects.equals(one.source(), other.source())
                && Objects.equals(one.constant(), other.constant())
                && one.map().equals(other.map());
    }
}
