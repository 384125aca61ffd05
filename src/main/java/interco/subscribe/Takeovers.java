package interco.subscribe;

import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.mapping.Mapping;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Tells where a subscription's set-up would get round approval. */
final class Takeovers {
    private Takeovers() {}

    /** The tables in which a field that needs approval would get a constant or a value map, or have stored values replaced. */
    static List<Table> of(Tx tx, Mapping before, Mapping after, boolean adoptsNow) {
        return after.tables().stream()
                .flatMap(map -> Catalog.of(tx)
                        .find(map.tableId())
                        .filter(table -> table.control().hasApproval())
                        .filter(table -> {
                            Optional<Mapping.TableMap> old =
                                    before.of(map.source()).filter(was -> was.tableId() == map.tableId());
                            boolean adopts = adoptsNow
                                    || old.filter(was -> !was.matchOn().equals(map.matchOn()))
                                            .isPresent();
                            return map.fields().stream()
                                    .filter(rule -> table.control().approves(rule.slot())
                                            || table.isKey(
                                                    table.fieldAt(rule.slot()).orElseThrow()))
                                    .anyMatch(rule -> {
                                        boolean same = old.stream()
                                                .flatMap(was -> was.fields().stream())
                                                .anyMatch(was -> fillsAlike(was, rule));
                                        return (!same
                                                        && (rule.source() == null
                                                                || !rule.map().isEmpty()))
                                                || ((!same || adopts)
                                                        && Records.anyFilled(
                                                                tx,
                                                                table,
                                                                table.fieldAt(rule.slot())
                                                                        .orElseThrow()));
                                    });
                        })
                        .stream())
                .toList();
    }

    private static boolean fillsAlike(Mapping.FieldMap one, Mapping.FieldMap other) {
        return one.slot() == other.slot()
                && Objects.equals(one.source(), other.source())
                && Objects.equals(one.constant(), other.constant())
                && one.map().equals(other.map());
    }
}
