package interco.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Actor;
import interco.base.Expected;
import interco.base.Slice;
import interco.document.Body;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Submission;
import interco.feature.Features;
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
                  <SalesOrderLine><Item><ItemID><ID>1000</ID></ItemID></Item><Quantity>4</Quantity></SalesOrderLine>
                </SalesOrder>
              </DataArea>
            </%1$sSalesOrder>
            """;

    private DemoDocuments() {}

    /** One order is answered, and one waits in Fabrikam's inbox for a visitor to answer it. */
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
        for (String order : List.of("PO-1041", "PO-1042")) {
            features.documents.mailboxes.post(
                    buyer,
                    "purchasing",
                    Submission.of(order, null, null, null, body("Process", "order-" + order, "", order)));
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
                                            order.messageId())));
                    features.documents.mailboxes.confirm(
                            seller, "sales", order.id().toString());
                });
    }

    private static Body body(String verb, String id, String inVerb, String order) {
        return Body.of(BOD.formatted(verb, id, inVerb, order).getBytes(UTF_8), null);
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
                actor, code, new PointSpec(name, List.of(sends), List.of(receives), party, null, null), Expected.ANY);
    }
}
