package interco.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Actor;
import interco.base.Expected;
import interco.base.Slice;
import interco.data.table.FieldType;
import interco.data.table.TableSpec;
import interco.document.Body;
import interco.document.Flow;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Submission;
import interco.feature.Features;
import interco.noun.AnnounceSpec;
import interco.noun.FeedSpec;
import interco.translate.ReadyPaths;
import interco.translate.Translation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The demo's orders: Northwind's purchasing orders from Fabrikam's sales. */
final class DemoDocuments {
    private static final String ORDER = "Process.SalesOrder";
    private static final String ANSWER = "Acknowledge.SalesOrder";
    private static final String BOD = """
            <%1$sSalesOrder xmlns="http://www.openapplications.org/oagis/9" releaseID="9.2">
              <ApplicationArea><BODID>%2$s</BODID></ApplicationArea>
              <DataArea>
                <%1$s>%3$s</%1$s>
                <SalesOrder>
                  <SalesOrderHeader><DocumentID><ID>%4$s</ID></DocumentID><TotalAmount currencyID="EUR">2596.00</TotalAmount></SalesOrderHeader>
                  <SalesOrderLine><Item><ItemID><ID>%5$s</ID></ItemID></Item><Quantity>4</Quantity></SalesOrderLine>
                </SalesOrder>
              </DataArea>
            </%1$sSalesOrder>
            """;

    private static final String SYNC = "Sync.ItemMaster";
    private static final String ITEMS = "purchase-item";
    private static final String ITEM = """
            <SyncItemMaster xmlns="http://schema.infor.com/InforOAGIS/2">
              <DataArea>
                <Sync><ActionCriteria><ActionExpression actionCode="Add"/></ActionCriteria></Sync>
                <ItemMaster><ItemMasterHeader>
                  <ItemID><ID variationID="1">NW-LAMP</ID></ItemID><Description>Desk lamp</Description>
                </ItemMasterHeader></ItemMaster>
              </DataArea>
            </SyncItemMaster>
            """;

    private DemoDocuments() {}

    /** One order is answered, one waits in Fabrikam's inbox for a visitor to answer it, and one is held for an item's number. */
    static void setUp(Features features, Actor buyer, Actor seller) {
        point(features, buyer, "purchasing", "Purchasing", ORDER, ANSWER, null);
        point(
                features,
                buyer,
                "to-fabrikam",
                "Fabrikam",
                ANSWER,
                ORDER,
                seller.company().code());
        point(features, seller, "sales", "Sales", ANSWER, ORDER, null);
        point(
                features,
                seller,
                "to-northwind",
                "Northwind",
                ORDER,
                ANSWER,
                buyer.company().code());
        features.documents.flows.ensure(buyer, "purchasing", "to-fabrikam", ORDER);
        features.documents.flows.ensure(seller, "to-northwind", "sales", ORDER);
        translate(features, buyer);
        for (String order : List.of("PO-1041", "PO-1042", "PO-1043")) {
            features.documents.mailboxes.post(
                    buyer,
                    "purchasing",
                    Submission.of(
                            order,
                            null,
                            null,
                            null,
                            body(
                                    "Process",
                                    "order-" + order,
                                    "",
                                    order,
                                    order.equals("PO-1043") ? "NW-DESK-UP" : "NW-DESK-160")));
        }
        features.documents.courier.deliver(
                buyer.companyId(),
                features.core
                        .database()
                        .in(buyer.companyId(), tx -> Point.get(tx, "to-fabrikam"))
                        .id());
        features.core
                .database()
                .in(seller.companyId(), tx -> Mailboxes.inbox(tx, "sales", Slice.Request.first(1)))
                .items()
                .forEach(order -> {
                    features.documents.mailboxes.post(
                            seller,
                            "sales",
                            Submission.of(
                                    "ACK-" + order.messageId(),
                                    null,
                                    order.fromLogicalId(),
                                    null,
                                    body(
                                            "Acknowledge",
                                            "answer-" + order.messageId(),
                                            "<OriginalApplicationArea><BODID>order-%s</BODID></OriginalApplicationArea>"
                                                    .formatted(order.messageId()),
                                            order.messageId(),
                                            "1000")));
                    features.documents.mailboxes.confirm(
                            seller, "sales", order.id().toString());
                });
    }

    /** Northwind's warehouse keeps its item numbers, and purchasing adds Fabrikam's. */
    private static void translate(Features features, Actor buyer) {
        features.records.tables.put(
                buyer,
                ITEMS,
                new TableSpec(
                        "Purchase Item",
                        List.of("no"),
                        List.of(
                                TableSpec.FieldSpec.of("no", "No.", FieldType.TEXT),
                                TableSpec.FieldSpec.of("description", "Description", FieldType.TEXT),
                                TableSpec.FieldSpec.of("fabrikam_no", "Fabrikam's No.", FieldType.TEXT))),
                Expected.ANY,
                false);
        Demo.fill(features, buyer, ITEMS, "purchase-items");
        Flow orders = features.core.database().in(buyer.companyId(), Flow::all).get(0);
        features.documents.flows.translateReplies(
                buyer,
                features.documents
                        .flows
                        .put(
                                buyer,
                                orders.code(),
                                orders.spec()
                                        .translating(List.of(new Translation(
                                                ReadyPaths.ALL.get(0).xpath(),
                                                null,
                                                null,
                                                ITEMS,
                                                "no",
                                                "fabrikam_no"))),
                                Expected.ANY)
                        .value());
        features.documents.points.put(
                buyer,
                "warehouse",
                PointSpec.of("Warehouse", List.of(SYNC), List.of(SYNC), null)
                        .withTables(
                                List.of(new FeedSpec(SYNC, ITEMS, null, null, null, null)),
                                List.of(new AnnounceSpec(SYNC, ITEMS, null, null, null))),
                Expected.ANY);
        features.documents.mailboxes.post(
                buyer, "warehouse", Submission.of("ITEM-77", null, null, null, Body.of(ITEM.getBytes(UTF_8), null)));
    }

    private static Body body(String verb, String id, String inVerb, String order, String item) {
        return Body.of(BOD.formatted(verb, id, inVerb, order, item).getBytes(UTF_8), null);
    }

    private static void point(
            Features features,
            Actor actor,
            String code,
            String name,
            String sends,
            String receives,
            @Nullable String party) {
        features.documents.points.put(
                actor, code, PointSpec.of(name, List.of(sends), List.of(receives), party), Expected.ANY);
    }
}
