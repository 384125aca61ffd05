package interco.publish;

import interco.access.Actor;
import interco.access.Permission;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.party.Calls;
import interco.party.Party;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an edit of a topic's say on its fields comes to. */
public final class Governing {
    /** What a subscriber loses: overrides, and fields that are free there. Null where it could not be asked. */
    public record Ending(
            String party,
            String name,
            @Nullable Long overrides,
            @Nullable Long freeFields) {}

    private final Database database;
    private final Topics topics;
    private final Calls calls;

    public Governing(Database database, Topics topics, Calls calls) {
        this.database = database;
        this.topics = topics;
        this.calls = calls;
    }

    /** The tables in which a field that needs approval gets a maintainer, whose changes need none. */
    static List<Table> handedOver(Tx tx, Optional<Topic> before, Topic after) {
        return after.terms().tables().stream()
                .filter(part -> part.maintainers().entrySet().stream()
                        .anyMatch(named -> part.table(Catalog.of(tx)).control().approves(named.getKey())
                                && partsOf(before, part)
                                        .noneMatch(old -> named.getValue()
                                                .equals(old.maintainers().get(named.getKey())))))
                .map(part -> part.table(Catalog.of(tx)))
                .toList();
    }

    private static Stream<Terms.Part> partsOf(Optional<Topic> topic, Terms.Part like) {
        return topic.stream()
                .flatMap(one -> one.terms().tables().stream())
                .filter(part -> part.tableId() == like.tableId());
    }

    /** Asks each subscriber, if the edit allows less than before. */
    public List<Ending> endings(Actor actor, String code, TopicSpec spec) {
        actor.require(Permission.PUBLISH);
        record Asking(List<Party> subscribers, Protocol.OverrideQuestion question) {}
        Asking asking = database.in(actor.companyId(), tx -> {
            Optional<Topic> before = Topic.find(tx, code);
            Topic after = topics.checked(tx, code, spec);
            boolean tightens = after.terms().tables().stream()
                    .anyMatch(part -> partsOf(before, part)
                            .anyMatch(old -> part.fields(part.table(Catalog.of(tx))).stream()
                                    .anyMatch(field -> part.mostFor(field).compareTo(old.mostFor(field)) < 0)));
            return new Asking(
                    tightens
                            ? Register.rows(tx, before.orElseThrow().id()).stream()
                                    .flatMap(row -> Party.byId(tx, row.partyId()).stream())
                                    .toList()
                            : List.of(),
                    new Protocol.OverrideQuestion(
                            code, DueRecords.widest(tx, after).shape().governed()));
        });
        return asking.subscribers.stream()
                .map(party -> ask(party, asking.question))
                .toList();
    }

    private Ending ask(Party party, Protocol.OverrideQuestion question) {
        try {
            Protocol.OverrideCount count = calls.to(party, Protocol.COUNT_OVERRIDES, question);
            return new Ending(party.code(), party.name(), count.overrides(), count.freeFields());
        } catch (CallFailure failure) {
            return new Ending(party.code(), party.name(), null, null);
        }
    }
}
