package interco.cli;

import interco.access.Actor;
import interco.base.Expected;
import interco.data.table.FieldType;
import interco.data.table.TableSpec;
import interco.feature.Features;
import interco.view.ViewSpec;
import java.util.List;
import java.util.Map;

/** The demo's invented cost centres, which make a tree, and a view of its customers. */
final class DemoLists {
    private static final String TABLE = "cost-centre";

    private DemoLists() {}

    static void setUp(Features features, Actor contoso) {
        features.records.tables.put(
                contoso,
                TABLE,
                new TableSpec(
                        "Cost Centre",
                        List.of("no"),
                        List.of(
                                TableSpec.FieldSpec.of("no", "No.", FieldType.TEXT),
                                TableSpec.FieldSpec.of("name", "Name", FieldType.TEXT),
                                new TableSpec.FieldSpec(
                                        "part_of", "Part of", FieldType.TEXT, null, null, null, TABLE, null))),
                Expected.ANY,
                false);
        Demo.fill(features, contoso, TABLE, "cost-centres");
        features.records.views.put(
                contoso,
                "credit-limits",
                new ViewSpec(
                        "Credit limits",
                        "customer",
                        List.of("name", "credit_limit_lcy", "city"),
                        Map.of("credit_limit_lcy", ">0"),
                        null,
                        "credit_limit_lcy",
                        true),
                Expected.ANY);
    }
}
