package interco.cli;

import interco.access.Actor;
import interco.access.Caller;
import interco.access.Intent;
import interco.base.Expected;
import interco.data.log.Author;
import interco.data.proposal.Deferred;
import interco.data.table.Catalog;
import interco.data.table.FieldType;
import interco.data.table.Rule;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Draft;
import interco.data.write.Edits;
import interco.feature.Features;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The demo's invented bank accounts, with a duplicate, a broken rule and a proposal, and a subsidiary's request. */
final class DemoControl {
    private static final String TABLE = "bank-account";

    private DemoControl() {}

    static void setUp(Features features, Actor contoso, Actor northwind) {
        if (features.core
                .database()
                .in(contoso.companyId(), Catalog::of)
                .find(TABLE)
                .isPresent()) {
            return;
        }
        Edits edits = features.records.edits(Author.Via.API);
        define(features, contoso, null, null);
        edits.batch(
                contoso,
                TABLE,
                table -> new Edits.Batch(
                        List.of(
                                draft(
                                        table,
                                        Map.of(
                                                "no",
                                                "B100",
                                                "holder",
                                                "Alpine Timber",
                                                "iban",
                                                "AT611904300234573201")),
                                draft(
                                        table,
                                        Map.of(
                                                "no",
                                                "B110",
                                                "holder",
                                                "Baltic Fittings",
                                                "iban",
                                                "PL61109010140000071219812875")),
                                draft(
                                        table,
                                        Map.of(
                                                "no",
                                                "B120",
                                                "holder",
                                                "ALPINE-TIMBER",
                                                "iban",
                                                "AT611904300234573201"))),
                        List.of()));
        define(
                features,
                contoso,
                new Rule(Rule.Format.IBAN, null, null, null, null),
                new TableSpec.Approval(List.of("iban")));

        // By another than the demo's account, which can then approve it.
        Actor other = features.core
                .companies()
                .enter(new Caller.OperatorToken(), contoso.company().code());
        try {
            edits.batch(
                    other.with(new Intent("Their letter names a new bank.", null, null)),
                    TABLE,
                    table -> new Edits.Batch(
                            List.of(draft(table, Map.of("no", "B110", "iban", "DE89370400440532013000"))), List.of()));
        } catch (Deferred expected) {
            // It waits as a proposal.
        }
        features.control.requests.create(
                features.core
                        .companies()
                        .enter(new Caller.OperatorToken(), northwind.company().code()),
                "gl-account",
                null,
                null,
                "We have begun to lease bicycles to our staff.",
                table -> draft(table, Map.of("no", "6950", "name", "Bicycle leasing")));
    }

    private static void define(
            Features features, Actor owner, @Nullable Rule rule, TableSpec.@Nullable Approval approval) {
        features.records.tables.put(
                owner,
                TABLE,
                new TableSpec(
                        "Bank Account",
                        List.of("no"),
                        List.of(
                                TableSpec.FieldSpec.of("no", "No.", FieldType.TEXT),
                                TableSpec.FieldSpec.of("holder", "Holder", FieldType.TEXT),
                                TableSpec.FieldSpec.of("iban", "IBAN", FieldType.TEXT)
                                        .with(rule)),
                        approval,
                        null,
                        null),
                Expected.ANY,
                false);
    }

    private static Draft draft(Table table, Map<String, String> byCode) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        byCode.forEach(
                (code, value) -> values.put(table.field(code).orElseThrow().slot(), value));
        return new Draft(values, Draft.Place.FIELDS);
    }
}
