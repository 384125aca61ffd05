package interco.document;

import interco.access.Companies;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The four rules by which a document finds its receivers within a company. It writes nothing. */
final class Router {
    private static final int MOST_NAMED = 100;

    private final Tx tx;
    private final List<Point> points;
    private final List<Flow> flows;

    Router(Tx tx, List<Point> points) {
        this.tx = tx;
        this.points = points;
        flows = Flow.all(tx);
    }

    Routing route(Point sender, Submission document) {
        List<Routing.Named> named = named(sender, document);
        List<Flow> carrying = flows.stream()
                .filter(flow -> flow.carries(sender, document.name()))
                .toList();
        if (!carrying.isEmpty()) {
            return byFlows(sender, document, carrying, named);
        }
        Optional<Point> addressee = points.stream()
                .filter(point -> point.logicalId().equalsIgnoreCase(document.toLogicalId()))
                .findFirst();
        if (addressee.isPresent()) {
            return new Routing(
                    2,
                    List.of(addressee.get()),
                    "Rule 2: its ToLogicalID names %s."
                            .formatted(addressee.get().name()),
                    null,
                    named);
        }
        Optional<String> request = DocumentName.requestOf(document.name());
        List<Point> requesters =
                request.map(name -> requesters(sender, name, named)).orElse(List.of());
        if (!requesters.isEmpty()) {
            return new Routing(
                    3,
                    requesters,
                    "Rule 3: it answers %s, which %s %s to %s by a flow%s."
                            .formatted(
                                    request.get(),
                                    names(requesters),
                                    requesters.size() == 1 ? "sends" : "send",
                                    sender.name(),
                                    named.isEmpty()
                                            ? ""
                                            : ", and it names the request "
                                                    + Text.quote(named.get(0).messageId())),
                    requesters.size() == 1
                            ? null
                            : "Several connection points get this reply. A flow for it would narrow that.",
                    named);
        }
        return new Routing(
                4,
                List.of(),
                "No active flow takes %s from %s, and %s.%s"
                        .formatted(
                                document.name(),
                                sender.name(),
                                document.toLogicalId().equals(Point.DEFAULT_ADDRESS)
                                        ? "it is addressed to Default"
                                        : "its ToLogicalID names no connection point",
                                request.map(name -> " No connection point that %s %s has an active flow for it to %s."
                                                .formatted(
                                                        named.isEmpty() ? "sends" : "sent the named",
                                                        name,
                                                        sender.name()))
                                        .orElse("")),
                null,
                named);
    }

    private Routing byFlows(Point sender, Submission document, List<Flow> carrying, List<Routing.Named> named) {
        List<Flow> passing;
        try {
            Map<String, @Nullable String> headers =
                    carrying.stream().allMatch(flow -> flow.conditions().isEmpty())
                            ? Map.of()
                            : headers(sender, document);
            passing = carrying.stream()
                    .filter(flow ->
                            flow.conditions().stream().allMatch(condition -> condition.holds(headers, document.body())))
                    .toList();
        } catch (Refusal refusal) {
            return new Routing(4, List.of(), refusal.detail(), null, named);
        }
        List<Point> receivers = points.stream()
                .filter(point -> passing.stream().anyMatch(flow -> flow.to().contains(point.code())))
                .toList();
        return new Routing(
                1,
                receivers,
                passing.isEmpty()
                        ? "Rule 1: the conditions of %s turn it away.".formatted(flowNames(carrying))
                        : "Rule 1: by %s, it goes to %s.".formatted(flowNames(passing), names(receivers)),
                null,
                named);
    }

    private Map<String, @Nullable String> headers(Point sender, Submission document) {
        Map<String, @Nullable String> headers = new HashMap<>(Map.of(
                "messageId",
                document.messageId(),
                "documentName",
                document.name(),
                "tenantId",
                Companies.current(tx).code(),
                "fromLogicalId",
                sender.logicalId(),
                "toLogicalId",
                document.toLogicalId(),
                "contentType",
                document.body().contentType()));
        headers.put("inReplyTo", document.inReplyTo());
        return headers;
    }

    private List<Point> requesters(Point replier, String request, List<Routing.Named> named) {
        return points.stream()
                .filter(point -> point.sends().contains(request))
                .filter(point -> flows.stream()
                        .anyMatch(flow ->
                                flow.carries(point, request) && flow.to().contains(replier.code())))
                .filter(point -> named.isEmpty() || named.stream().anyMatch(one -> one.senderId() == point.id()))
                .toList();
    }

    /** What a reply or a Confirm.BOD names: by {@code inReplyTo}, or else by the BODID in its OriginalApplicationArea. */
    private List<Routing.Named> named(Point sender, Submission document) {
        String request = DocumentName.requestOf(document.name()).orElse(null);
        if ((request == null && !document.name().equals(DocumentName.CONFIRM))
                || (document.inReplyTo() == null && document.body().bod().originalId() == null)) {
            return List.of();
        }
        return tx.query("""
                with candidate as (
                    select * from (
                        (select id, number, sender_id, message_id, name, 1 as way from document
                         where company_id = :company and message_id = :messageId order by number + 0 desc limit :limit)
                        union all
                        (select id, number, sender_id, message_id, name, 2 from document
                         where company_id = :company and bod_id = :bodId order by number + 0 desc limit :limit)) d
                    where coalesce(name = :request, true) and exists (
                        select from document_delivery where company_id = :company and document_id = d.id and point_id = :point offset 0))
                select id, sender_id, message_id from candidate where way = (select min(way) from candidate) order by number desc""")
                .bind("messageId", document.inReplyTo())
                .bind("bodId", document.body().bod().originalId())
                .bind("request", request)
                .bind("point", sender.id())
                .bind("limit", MOST_NAMED)
                .mapTo(Routing.Named.class)
                .list();
    }

    private static String names(List<Point> points) {
        return Text.some(points.stream().map(Point::name).toList());
    }

    private static String flowNames(List<Flow> flows) {
        return (flows.size() == 1 ? "the flow " : "the flows ")
                + Text.some(flows.stream().map(flow -> Text.quote(flow.name())).toList());
    }
}
