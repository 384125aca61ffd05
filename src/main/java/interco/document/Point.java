package interco.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Codes;
import interco.base.Refusal;
import interco.db.Tx;
import interco.delivery.PushTargets;
import interco.noun.AnnounceSpec;
import interco.noun.FeedSpec;
import interco.party.Party;
import interco.work.Job;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection point: an application's mailbox, or the way to a party. The schema explains the columns. */
public record Point(
        long id,
        String code,
        String logicalId,
        PointSpec spec,
        @Nullable Long partyId,
        @Nullable Long targetId) {
    public static final String DEFAULT_ADDRESS = "lid://default";
    public static final String FEED_KIND = "read-documents";

    public String name() {
        return requireNonNull(spec.name());
    }

    public List<String> sends() {
        return requireNonNull(spec.sends());
    }

    public List<String> receives() {
        return requireNonNull(spec.receives());
    }

    public List<FeedSpec> feeds() {
        return requireNonNullElse(spec.feeds(), List.of());
    }

    public List<AnnounceSpec> announces() {
        return requireNonNullElse(spec.announces(), List.of());
    }

    private boolean hasFeed(String document) {
        return feeds().stream().anyMatch(feed -> document.equals(feed.document()));
    }

    /** Whether its feeds take a document, in place of its inbox. A network point's take only what comes in from its party. */
    boolean reads(long sender, String document, boolean announced) {
        return (sender == id ? !announced : !isNetwork()) && hasFeed(document);
    }

    /** Whether its own application or party gets its announcements beside those that its flows name. One that flows only bring that document to for its feed has neither. */
    public boolean getsOwn(String document, List<Flow> flows) {
        boolean onlyFed = !isNetwork()
                && hasFeed(document)
                && flows.stream()
                        .anyMatch(flow ->
                                flow.documents().contains(document) && flow.to().contains(code));
        return receives().contains(document)
                && !(onlyFed && flows.stream().anyMatch(flow -> flow.carries(this, document)));
    }

    /** The worker that reads its feeds' documents. */
    public Job feedJob() {
        return new Job(FEED_KIND, id);
    }

    public boolean isNetwork() {
        return partyId != null;
    }

    public Duration replyWithin() {
        return Duration.parse(requireNonNull(spec.replyWithin()));
    }

    public PushTargets.Named target() {
        if (targetId == null) {
            throw Refusal.notFound("push address of the connection point", code);
        }
        return new PushTargets.Named(targetId, "The connection point " + name());
    }

    Refusal undeclared(String document) {
        return Refusal.invalid(
                "documentName",
                "%s may not send %s. %s"
                        .formatted(
                                name(),
                                document,
                                sends().isEmpty()
                                        ? "It has declared nothing to send."
                                        : "It may send %s.".formatted(String.join(", ", sends()))));
    }

    /** The worker that takes its documents on, if one does. */
    Optional<Job> job() {
        return partyId != null
                ? Optional.of(new Job(Courier.KIND, id))
                : Optional.ofNullable(targetId).map(target -> new Job(Mailboxes.PUSH_KIND, target));
    }

    public static List<Point> all(Tx tx) {
        return tx.query("select * from connection_point where company_id = :company order by code")
                .mapTo(Point.class)
                .list();
    }

    public static Optional<Point> byId(Tx tx, long id) {
        return all(tx).stream().filter(point -> point.id == id).findFirst();
    }

    public static Optional<Point> find(Tx tx, String code) {
        return tx.query("select * from connection_point where company_id = :company and code = :code")
                .bind("code", Codes.isValid(code) ? code : "")
                .mapTo(Point.class)
                .findOne();
    }

    public static Point get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("connection point", code));
    }

    /** The network point of a party, in words. */
    public static List<String> using(Tx tx, Party party) {
        return all(tx).stream()
                .filter(point -> Objects.equals(point.partyId, party.id()))
                .map(point -> "the connection point " + point.name())
                .toList();
    }
}
