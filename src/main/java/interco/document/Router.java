package interco.document;

import static java.util.Objects.requireNonNull;

import interco.access.Companies;
import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Tx;
import interco.noun.DocumentName;
import interco.translate.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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

    String flowsTag() {
        return Expected.tagOf(flows);
    }

    /** A point's feeds also read what it sends itself, and its application or party also gets what it announces. */
    Routing route(Point sender, Submission document) {
        Routing routing = byRules(sender, document);
        boolean announced = document.about() != null;
        if (!(announced ? sender.getsOwn(document.name(), flows) : sender.reads(sender.id(), document.name(), false))) {
            return routing;
        }
        Routing others = routing.only(point -> point.id() != sender.id());
        String reason =
                (announced ? "%s gets its own announcement." : "The feed of %s reads it.").formatted(sender.name());
        return new Routing(
                routing.rule() == 4 ? 2 : routing.rule(),
                Stream.concat(others.receivers().stream(), Stream.of(sender)).toList(),
                routing.rule() == 4 ? reason : routing.reason() + " " + reason,
                routing.warning(),
                others.refusals(),
                routing.translations(),
                routing.answered());
    }

    private Routing byRules(Point sender, Submission document) {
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
            return routing(
                    2,
                    List.of(addressee.get()),
                    "Rule 2: its ToLogicalID names %s."
                            .formatted(addressee.get().name()),
                    null,
                    document,
                    named);
        }
        Optional<String> request = DocumentName.requestOf(document.name());
        List<Point> requesters =
                request.map(name -> requesters(sender, name, named)).orElse(List.of());
        if (!requesters.isEmpty()) {
            return routing(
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
                    document,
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
                Map.of(),
                Map.of(),
                named);
    }

    private Routing byFlows(Point sender, Submission document, List<Flow> carrying, List<Routing.Named> named) {
        Map<String, @Nullable String> headers =
                carrying.stream().allMatch(flow -> flow.conditions().isEmpty()) ? Map.of() : headers(sender, document);
        List<Flow> passing = new ArrayList<>();
        Map<String, String> undecided = new HashMap<>();
        for (Flow flow : carrying) {
            try {
                if (flow.conditions().stream().allMatch(condition -> condition.holds(headers, document.body()))) {
                    passing.add(flow);
                }
            } catch (Refusal refusal) {
                flow.to()
                        .forEach(code -> undecided.put(
                                code,
                                "The flow %s could not judge it. %s"
                                        .formatted(Text.quote(flow.name()), refusal.detail())));
            }
        }
        passing.forEach(flow -> flow.to().forEach(undecided::remove));
        List<Point> chosen = points.stream()
                .filter(point -> passing.stream().anyMatch(flow -> flow.to().contains(point.code())))
                .toList();
        List<Point> failing = points.stream()
                .filter(point -> undecided.containsKey(point.code()))
                .toList();
        Map<Long, String> refusals = refusals(chosen, document);
        failing.forEach(point -> refusals.put(point.id(), requireNonNull(undecided.get(point.code()))));
        return new Routing(
                1,
                Stream.concat(chosen.stream(), failing.stream()).toList(),
                passing.isEmpty()
                        ? "Rule 1: the conditions of %s let it through to nobody.".formatted(flowNames(carrying))
                        : "Rule 1: by %s, it goes to %s.".formatted(flowNames(passing), names(chosen)),
                null,
                refusals,
                translations(passing, chosen),
                named);
    }

    private static Map<Long, List<Translation>> translations(List<Flow> passing, List<Point> receivers) {
        Map<Long, List<Translation>> translations = new HashMap<>();
        for (Point receiver : receivers) {
            List<Translation> all = passing.stream()
                    .filter(flow -> flow.to().contains(receiver.code()))
                    .flatMap(flow -> flow.translations().stream())
                    .distinct()
                    .toList();
            if (!all.isEmpty()) {
                translations.put(receiver.id(), all);
            }
        }
        return translations;
    }

    private static Routing routing(
            int rule,
            List<Point> receivers,
            String reason,
            @Nullable String warning,
            Submission document,
            List<Routing.Named> named) {
        return new Routing(rule, receivers, reason, warning, refusals(receivers, document), Map.of(), named);
    }

    /** A receiver that has not declared the document is chosen all the same, and fails it. */
    private static Map<Long, String> refusals(List<Point> receivers, Submission document) {
        Map<Long, String> refusals = new LinkedHashMap<>();
        receivers.stream()
                .filter(point -> !point.receives().contains(document.name()))
                .forEach(point -> refusals.put(
                        point.id(),
                        "%s does not %s %s."
                                .formatted(point.name(), point.isNetwork() ? "let out" : "receive", document.name())));
        return refusals;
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

    /** What a reply or a Confirm.BOD names: by both {@code inReplyTo} and the BODID in its OriginalApplicationArea, or else by either. */
    private List<Routing.Named> named(Point sender, Submission document) {
        String request = DocumentName.requestOf(document.name()).orElse(null);
        if ((request == null && !document.name().equals(DocumentName.CONFIRM))
                || (document.inReplyTo() == null && document.body().bod().originalId() == null)) {
            return List.of();
        }
        return tx.query("""
                with candidate as (
                    select * from (
                        (select id, number, sender_id, message_id, name, case when bod_id = :bodId then 0 else 1 end as way from document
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
