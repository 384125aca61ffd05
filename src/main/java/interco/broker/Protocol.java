package interco.broker;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Everything that one party can ask of another. Members may be added within a version, so unknown ones are ignored. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
public final class Protocol {
    public static final int VERSION = 1;

    public record Operation<Q, R>(String name, Class<Q> request, Class<R> reply) {}

    public static final Operation<Notification, Nothing> NOTIFY_SUBSCRIBER =
            new Operation<>("notifySubscriber", Notification.class, Nothing.class);
    public static final Operation<Nothing, Names> FIND_TOPICS =
            new Operation<>("findTopics", Nothing.class, Names.class);
    public static final Operation<TopicName, Shape> GET_TOPIC_TABLES =
            new Operation<>("getTopicTables", TopicName.class, Shape.class);
    public static final Operation<Nothing, Names> FIND_PARTIES =
            new Operation<>("findParties", Nothing.class, Names.class);
    public static final Operation<MessageRequest, Messages> REQUEST_NEW_MESSAGES =
            new Operation<>("requestNewMessages", MessageRequest.class, Messages.class);
    public static final Operation<Consumption, Nothing> REGISTER_CONSUMED_MESSAGES =
            new Operation<>("registerConsumedMessages", Consumption.class, Nothing.class);
    public static final Operation<LoadRequest, Nothing> REQUEST_FULL_LOAD =
            new Operation<>("requestFullLoad", LoadRequest.class, Nothing.class);
    public static final Operation<ReadRequest, RecordPage> READ_RECORDS =
            new Operation<>("readRecords", ReadRequest.class, RecordPage.class);
    public static final Operation<HeldQuestion, HeldChanges> READ_HELD_CHANGES =
            new Operation<>("readHeldChanges", HeldQuestion.class, HeldChanges.class);
    public static final Operation<StatusRequest, StatusReply> GET_RECORD_STATUS =
            new Operation<>("getRecordStatus", StatusRequest.class, StatusReply.class);
    public static final Operation<Parcels, Verdicts> DELIVER_DOCUMENTS =
            new Operation<>("deliverDocuments", Parcels.class, Verdicts.class);
    public static final Operation<LinkRequest, Introduction> LINK =
            new Operation<>("link", LinkRequest.class, Introduction.class);

    public static final Operation<ChangeRequests, RequestOutcomes> SUBMIT_REQUESTS =
            new Operation<>("submitRequests", ChangeRequests.class, RequestOutcomes.class);
    public static final Operation<Nothing, Nothing> NOTIFY_REQUESTER =
            new Operation<>("notifyRequester", Nothing.class, Nothing.class);
    public static final Operation<OverrideQuestion, OverrideCount> COUNT_OVERRIDES =
            new Operation<>("countOverrides", OverrideQuestion.class, OverrideCount.class);

    public static final Operation<AgreementCalls.TableName, AgreementCalls.TableStatus> GET_TABLE_STATUS =
            new Operation<>("getTableStatus", AgreementCalls.TableName.class, AgreementCalls.TableStatus.class);
    public static final Operation<AgreementCalls.Question, AgreementCalls.Answer> COMPARE_RECORDS =
            new Operation<>("compareRecords", AgreementCalls.Question.class, AgreementCalls.Answer.class);
    public static final Operation<AgreementCalls.TableName, Nothing> REMIND_SUBSCRIBER =
            new Operation<>("remindSubscriber", AgreementCalls.TableName.class, Nothing.class);

    /** A party may lack these, with nothing wrong about the link. */
    public static final Set<Operation<?, ?>> OPTIONAL = Set.of(
            READ_HELD_CHANGES,
            SUBMIT_REQUESTS,
            NOTIFY_REQUESTER,
            COUNT_OVERRIDES,
            GET_TABLE_STATUS,
            COMPARE_RECORDS,
            REMIND_SUBSCRIBER);

    public record Nothing() {}

    public record Name(String code, String name) {}

    public record Names(List<Name> items) {}

    public record TopicName(String topic) {}

    /** Rings the bell: the topic has messages for the caller up to this number, or is withdrawn from it. */
    public record Notification(String topic, long number, boolean withdrawn) {}

    /** A message's number, and its random id, which tells it from the one that got the same number after a restore. */
    public record Cursor(long number, UUID id) {}

    /**
     * Asks for the messages after a cursor.
     *
     * @param listens whether the caller asks again when it is notified, so that changes in no message yet need not count as more
     * @param gzip whether it takes packed bodies
     */
    public record MessageRequest(
            String topic, UUID subscription, @Nullable Cursor after, boolean listens, boolean gzip) {}

    /** A message. Its shape is given where it opens a load, or where the topic's tables have changed. For {@code gzip}, see {@link Packing}. */
    public record Message(
            long number,
            UUID id,
            Instant createdAt,
            boolean opensLoad,
            boolean closesLoad,
            @Nullable Shape shape,
            int changes,
            String serialization,
            boolean gzip,
            byte[] body) {
        Message withPlain(byte[] plain) {
            return new Message(
                    number, id, createdAt, opensLoad, closesLoad, shape, changes, serialization, false, plain);
        }
    }

    /** The caller's next messages, the cursor to ask after next time, whether to ask again at once, and whether a pause or the brake holds changes back. */
    public record Messages(
            boolean loadNeeded,
            List<Message> messages,
            @Nullable Cursor reach,
            boolean more,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Boolean heldBack) {
        public Messages(boolean loadNeeded, List<Message> messages, @Nullable Cursor reach, boolean more) {
            this(loadNeeded, messages, reach, more, null);
        }
    }

    /** {@code kept} counts the erased records of which the subscriber still has a copy, if there are any. */
    public record Consumption(
            String topic,
            UUID subscription,
            long received,
            long processed,
            long held,
            boolean ended,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long kept) {}

    /** A request with the id of the one before changes nothing. */
    public record LoadRequest(String topic, UUID subscription, UUID id) {}

    public record ReadRequest(String topic, @Nullable String after) {}

    public record RecordPage(
            String serialization, byte[] body, @Nullable String next) {}

    /**
     * Asks whether changes of some records are held because they wait for the caller.
     *
     * @param after the caller's cursor
     * @param askers the tokens of the companies that wait for these records, the caller's among them
     */
    public record HeldQuestion(
            String topic, UUID subscription, Cursor after, List<UUID> records, List<String> askers) {}

    /**
     * The entries that would follow if those changes were applied.
     *
     * @param waiting how many such changes wait in all, in the table that has most
     * @param unknown the records of which it can't be told yet
     */
    public record HeldChanges(String serialization, byte[] body, int waiting, List<UUID> unknown) {}

    /** Asks about one entry, serialized as in a message. */
    public record StatusRequest(String topic, String serialization, byte[] body) {}

    /** Where the subscriber's syncs write the record, {@code erp} is current, waiting, different, held or not-due, whichever is worst. */
    public record StatusReply(RecordStatus status, @Nullable String erp) {}

    public enum RecordStatus {
        CURRENT,
        NOT_FETCHED,
        NOT_TAKEN,
        FILTERED_BY_SUBSCRIBER,
        IGNORED,
        SUPPLIED_BY_ANOTHER,
        HELD_INVALID,
        HELD_MISSING_REFERENCE,
        HELD_MATCH,
        HELD_AMBIGUOUS,
        HELD_OTHER_SOURCE
    }

    /**
     * A document as it crosses, without any logical id.
     *
     * @param id Interco's own, which a repeat has too
     * @param path the tokens of the companies that it has been through, the caller's last
     */
    public record Parcel(
            UUID id,
            String messageId,
            String name,
            @Nullable String inReplyTo,
            String contentType,
            List<String> path,
            byte[] body) {}

    public record Parcels(List<Parcel> documents) {}

    public enum Decision {
        ACCEPTED,
        NOT_ALLOWED,
        CIRCLES,
        INVALID
    }

    public record Verdict(UUID id, Decision decision) {}

    public record Verdicts(List<Verdict> verdicts) {}

    /**
     * A subscriber's wish. It is sent again until it has an outcome, and a repeat only asks for that.
     *
     * @param record null for a new one
     * @param values by the publisher's field codes, with the empty text for no value
     * @param hops how many companies have passed it on. If any has, it is not a maintainer's own.
     */
    public record ChangeRequest(
            UUID id,
            String table,
            @Nullable UUID record,
            Map<String, String> values,
            String author,
            String reason,
            int hops,
            boolean cancelled) {}

    public record ChangeRequests(String topic, List<ChangeRequest> requests) {}

    public enum RequestState {
        SENDING,
        PENDING,
        APPLIED,
        REJECTED,
        CANCELLED
    }

    public record RequestOutcome(
            UUID id, RequestState state, @Nullable String comment) {}

    public record RequestOutcomes(List<RequestOutcome> outcomes) {}

    /** What a topic would say of its fields, by table. */
    public record OverrideQuestion(String topic, Map<String, Shape.Governed> governed) {}

    /** The overrides that would end, and the fields that would no longer be free. */
    public record OverrideCount(long overrides, long freeFields) {}

    public enum LinkAction {
        INSPECT,
        ACCEPT,
        TEST,
        ROTATE,
        REVOKE
    }

    /**
     * Something about the link itself.
     *
     * @param invitation its secret, to inspect or accept it
     * @param caller who is calling, to accept; with a test, its present name and address
     * @param secret the link's new one, to rotate
     */
    public record LinkRequest(
            LinkAction action,
            @Nullable String invitation,
            @Nullable Introduction caller,
            @Nullable String secret) {
        public static LinkRequest of(LinkAction action) {
            return new LinkRequest(action, null, null, null);
        }

        @Override
        public String toString() {
            return action.toString();
        }
    }

    /** A company. Its address is empty where it can't be called. */
    public record Introduction(String token, String code, String name, String address) {}

    private Protocol() {}
}
