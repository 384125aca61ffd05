package interco.publish;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.party.Calls;
import interco.party.Party;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out, for each subscriber, whether it has the present version of a record, and if not, why. */
public final class Whereabouts {
    /** The status is one of the protocol's, or one that the publisher knows by itself. {@code erp} is given where the subscriber writes the record into an outside system. */
    public record Sighting(
            String topic,
            String topicName,
            String party,
            String name,
            String status,
            String detail,
            @Nullable String erp) {}

    private record Answer(String status, @Nullable String erp) {}

    private static final Map<String, String> IN_THE_ERP = Map.of(
            "current",
            " So has its ERP.",
            "waiting",
            " Its ERP has yet to get it.",
            "different",
            " Its ERP has other values, which someone there has let stand.",
            "held",
            " On the way into its ERP it is held.",
            "not-due",
            " It is not due in its ERP.");

    private record Question(
            Topic topic, Party party, @Nullable String ownAnswer, List<Entry> entry) {}

    private final Database database;
    private final Broker broker;
    private final Calls calls;

    public Whereabouts(Database database, Broker broker, Calls calls) {
        this.calls = calls;
        this.database = database;
        this.broker = broker;
    }

    public List<Sighting> of(Actor actor, String tableCode, String id) {
        actor.require(Permission.READ);
        List<Question> questions = database.in(actor.companyId(), tx -> {
            Table table = Catalog.of(tx).get(tableCode);
            DataRecord record = Records.get(tx, table, id);
            return Topic.all(tx).stream()
                    .filter(topic -> topic.terms().tableIds().contains(table.id()))
                    .flatMap(topic -> Register.rows(tx, topic.id()).stream()
                            .flatMap(row -> Party.byId(tx, row.partyId()).stream())
                            .map(party -> question(tx, topic, party, table, record)))
                    .toList();
        });
        return questions.stream()
                .map(question -> {
                    Answer answer = question.ownAnswer != null ? new Answer(question.ownAnswer, null) : ask(question);
                    return new Sighting(
                            question.topic.code(),
                            question.topic.name(),
                            question.party.code(),
                            question.party.name(),
                            answer.status,
                            explain(answer.status) + (answer.erp == null ? "" : IN_THE_ERP.get(answer.erp)),
                            answer.erp);
                })
                .toList();
    }

    private static Question question(Tx tx, Topic topic, Party party, Table table, DataRecord record) {
        DueRecords due = DueRecords.of(tx, topic, party).orElse(null);
        List<Entry> entry =
                due == null ? List.of() : due.offers(requireNonNull(due.share(table.id())), List.of(record));
        String answer = due == null
                ? "not-offered"
                : record.offeredAs() == null
                        ? "not-published"
                        : entry.isEmpty()
                                ? "filtered-out"
                                : record.lastBatch() > topic.logPosition()
                                        ? "not-sent"
                                        : List.of(record.path().split(" ")).contains(party.peer())
                                                ? "came-from-there"
                                                : party.failing() ? "unreachable" : null;
        return new Question(topic, party, answer, entry);
    }

    private Answer ask(Question question) {
        String serialization = question.topic.serialization();
        try {
            Protocol.StatusReply reply = calls.to(
                    question.party,
                    Protocol.GET_RECORD_STATUS,
                    new Protocol.StatusRequest(
                            question.topic.code(),
                            serialization,
                            database.in(
                                    question.party.companyId(),
                                    tx -> broker.serialize(tx, serialization, question.entry))));
            return new Answer(
                    Text.word(reply.status()),
                    Optional.ofNullable(reply.erp())
                            .filter(IN_THE_ERP::containsKey)
                            .orElse(null));
        } catch (CallFailure failure) {
            return new Answer("unreachable", null);
        }
    }

    public static String explain(String status) {
        return switch (status) {
            case "current" -> "It has this version.";
            case "not-offered" -> "The topic is no longer offered to it.";
            case "not-published" -> "This record was withdrawn by its publisher, so it is not passed on.";
            case "filtered-out" -> "The topic's filters keep this record from it.";
            case "not-sent" ->
                "The topic has not sent this version yet: it is paused, stopped by its brake, or just about to.";
            case "came-from-there" -> "The record came here through that company.";
            case "not-fetched" -> "It has not fetched and processed this version yet.";
            case "not-taken" -> "Its subscription does not take this table.";
            case "filtered-by-subscriber" -> "Its own filter leaves this record out.";
            case "ignored" -> "Someone there chose to ignore this record.";
            case "supplied-by-another" -> "It gets this record by another way.";
            case "held-invalid" -> "It is held there: a value does not fit.";
            case "held-missing-reference" -> "It is held there until a record that it refers to arrives.";
            case "held-match" -> "It is held there: it matches one of their own records, and awaits their decision.";
            case "held-ambiguous" -> "It is held there: it clashes with their records, and awaits their decision.";
            case "held-other-source" -> "It is held there: another publisher supplies a record with its key.";
            default -> "It could not be asked.";
        };
    }
}
