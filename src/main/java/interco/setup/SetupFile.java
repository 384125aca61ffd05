package interco.setup;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Companies;
import interco.agreement.check.Schedule;
import interco.base.Json;
import interco.connector.ConnectorSetup;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.db.Tx;
import interco.document.Flow;
import interco.document.FlowSpec;
import interco.document.Point;
import interco.document.PointSpec;
import interco.party.Party;
import interco.publish.Topic;
import interco.publish.TopicSpec;
import interco.subscribe.Subscription;
import interco.subscribe.SubscriptionSpec;
import interco.sync.state.Sync;
import interco.sync.state.SyncSpec;
import interco.view.View;
import interco.view.ViewSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A company's set-up, each piece by its code and as its PUT states it. It has no records and no secrets.
 *
 * @param parties those that the rest names, for a company that has yet to link with them
 * @param connectors likewise for the syncs: a company makes its own, since they lead to its own systems
 */
public record SetupFile(
        int format,
        @Nullable Map<String, Party.Spec> parties,
        @Nullable Map<String, TableSpec> tables,
        @Nullable Map<String, TopicSpec> topics,
        @Nullable Map<String, SubscriptionSpec> subscriptions,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        Map<String, ObjectNode> connectors,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        Map<String, SyncSpec> syncs,

        @Nullable Map<String, PointSpec> connectionPoints,
        @Nullable Map<String, FlowSpec> flows,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        Map<String, ViewSpec> views,

        @JsonInclude(JsonInclude.Include.NON_NULL) Schedule.@Nullable Spec agreement) {
    static final int FORMAT = 1;

    static SetupFile of(Tx tx) {
        return new SetupFile(
                FORMAT,
                byCode(
                        Party.all(tx).stream().filter(Party::linked).toList(),
                        Party::code,
                        party -> new Party.Spec(
                                party.isRemote()
                                        ? null
                                        : Companies.codeOf(tx, party.peer()).orElse(null),
                                null,
                                party.groups(),
                                party.visible())),
                byCode(Catalog.of(tx).all(), Table::code, Table::spec),
                byCode(Topic.all(tx), Topic::code, topic -> topic.spec(tx)),
                byCode(Subscription.all(tx), Subscription::code, Subscription::spec),
                byCode(
                        ConnectorSetup.all(tx),
                        ConnectorSetup::code,
                        connector -> connector.json().retain("kind", "name")),
                byCode(Sync.all(tx), Sync::code, Sync::spec),
                // An address may hold a secret, and is one company's own.
                byCode(Point.all(tx), Point::code, point -> point.spec().withPushUrl(null)),
                byCode(Flow.all(tx), Flow::code, Flow::spec),
                byCode(View.shared(tx), View::code, View::spec),
                Optional.of(Schedule.of(tx).spec())
                        .filter(spec -> spec.every() != null)
                        .orElse(null));
    }

    private static <T, S> Map<String, S> byCode(List<T> all, Function<T, String> code, Function<T, S> spec) {
        return new TreeMap<>(all.stream().collect(Collectors.toMap(code, spec)));
    }

    public String text() {
        return Json.tree(this).toPrettyString() + "\n";
    }
}
