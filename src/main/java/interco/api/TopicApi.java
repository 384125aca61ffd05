package interco.api;

import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.api.json.MessageJson;
import interco.base.Expected;
import interco.base.Saved;
import interco.broker.Broker;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.http.Parameters;
import interco.publish.Governing;
import interco.publish.Register;
import interco.publish.Topic;
import interco.publish.TopicMessages;
import interco.publish.TopicSpec;
import interco.publish.Topics;
import interco.subscribe.Rollout;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Topics, their messages and their registers. */
public final class TopicApi extends SetupRoutes<Topic, TopicSpec> {
    private record Standing(Topic.State state, @Nullable String stoppedAt, List<String> warnings) {}

    private record Subscribers(@Nullable List<String> companies) {}

    private final Topics topics;
    private final Governing governing;
    private final Rollout rollout;
    private final Broker broker;

    public TopicApi(Topics topics, Governing governing, Rollout rollout, Broker broker) {
        super("/topics", "topic", TopicSpec.class, Permission.PUBLISH);
        this.topics = topics;
        this.governing = governing;
        this.rollout = rollout;
        this.broker = broker;
    }

    @Override
    public void register(Api api) {
        Api.Routes publishing = api.needing(Permission.PUBLISH);
        super.register(api);
        api.get(
                "/topics/{topic}/messages",
                call -> call.read(tx -> TopicMessages.list(tx, get(tx, call.path("topic")), call.page(), false)));
        api.get(
                "/topics/{topic}/messages/{number}",
                call -> call.read(tx -> MessageJson.of(
                        tx, broker, TopicMessages.get(tx, get(tx, call.path("topic")), call.path("number")))));
        api.get(
                "/topics/{topic}/register",
                call -> call.page()
                        .of(call.read(tx -> Register.lines(tx, get(tx, call.path("topic")))), Register.Line::party));
        publishing.post("/topics/{topic}/preview", call -> {
            TopicSpec spec = call.body(TopicSpec.class);
            return Map.of(
                    "parties",
                    topics.preview(call.actor(), call.path("topic"), spec),
                    "endings",
                    governing.endings(call.actor(), call.path("topic"), spec));
        });
        publishing.post(
                "/topics/{topic}/subscribers",
                call -> Map.of(
                        "companies",
                        rollout.subscribe(
                                call.actor(),
                                call.read(tx -> get(tx, call.path("topic"))).code(),
                                requireNonNullElse(call.body(Subscribers.class).companies, List.of()))));
        publishing.act(
                "/topics/{topic}/confirm",
                HttpStatus.ACCEPTED,
                call -> topics.confirm(
                        call.actor(),
                        call.path("topic"),
                        Parameters.given(call.ctx(), "changeSet").orElse(null)));
    }

    @Override
    List<Topic> all(Tx tx) {
        return Topic.all(tx);
    }

    @Override
    Topic get(Tx tx, String code) {
        return Topic.get(tx, code);
    }

    @Override
    String code(Topic topic) {
        return topic.code();
    }

    @Override
    TopicSpec spec(Tx tx, Topic topic) {
        return topic.spec(tx);
    }

    @Override
    Object readOnly(Tx tx, Topic topic) {
        return new Standing(
                topic.state(),
                Objects.toString(topic.stoppedAt(), null),
                Stream.concat(Stream.ofNullable(topic.problem()), topic.terms().warnings(Catalog.of(tx)).stream())
                        .toList());
    }

    @Override
    Saved<Topic> put(ApiCall call, String code, TopicSpec spec, Expected expected) {
        return topics.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        topics.delete(call.actor(), code, call.expected());
    }
}
