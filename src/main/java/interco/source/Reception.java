package interco.source;

import static java.util.Objects.requireNonNull;

import interco.access.Companies;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.db.GroupCommit;
import interco.db.Tx;
import interco.intake.inbox.Posts;
import interco.limit.Activity;
import interco.limit.Received;
import interco.secret.Vault;
import interco.source.format.EventNames;
import interco.source.format.Events;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Takes a request to a source: checks its size, its sender and its rate, and stores it before it is answered. */
public final class Reception {
    /** So many refusals are kept for each source, and so many noted in a minute, since anyone can cause one. */
    private static final int REFUSALS_KEPT = 50;

    public record Refused(Instant at, int status, String detail) {}

    private record Limits(int rate, Bucket deliveries, Bucket refusals) {}

    @SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
    private record Arrival(long source, Posts.Headers headers, byte[] body) {}

    private final Database database;
    private final GroupCommit<UUID, Optional<WebhookSource>> lookups;
    private final GroupCommit<Arrival, Long> arrivals;
    private final Companies companies;
    private final Vault vault;
    private final Map<UUID, Limits> limits = new ConcurrentHashMap<>();

    public Reception(Database database, Companies companies, Vault vault) {
        this.database = database;
        this.companies = companies;
        this.vault = vault;
        lookups = new GroupCommit<>(database, (tx, uids) -> {
            Map<UUID, Optional<WebhookSource>> found = new HashMap<>();
            return uids.stream()
                    .map(uid -> found.computeIfAbsent(uid, unknown -> WebhookSource.byUid(tx, uid)))
                    .toList();
        });
        arrivals = new GroupCommit<>(database, Reception::save);
    }

    private record Addressee(int company, WebhookSource source) {}

    private Addressee addressee(String token, String uid) {
        return companies
                .idOf(token)
                .flatMap(company -> Ids.parse(uid)
                        .flatMap(id -> lookups.submit(company, id))
                        .map(source -> new Addressee(company, source)))
                .orElseThrow(Reception::gone);
    }

    /** Comes before a body is waited for. */
    public void expect(String token) {
        Activity.callOn(companies.idOf(token).orElseThrow(Reception::gone));
    }

    private static Refusal gone() {
        return new Refusal(Refusal.Kind.NOT_FOUND, "There is no source at this address.");
    }

    /** The deliveries a minute that the source takes, for the handshake of CloudEvents. */
    public long ratePerMinute(String token, String uid) {
        return 60L * requireNonNull(addressee(token, uid).source.spec().maxPerSecond());
    }

    /** Refuses a handshake at an address that no source has. Knowing the address is all that a handshake shows. */
    public void requireSource(String token, String uid) {
        addressee(token, uid);
    }

    /** The headers' names are in lower case. Returns the delivery's number. */
    public long receive(String token, String uid, Map<String, String> headers, InputStream body) throws IOException {
        Addressee to = addressee(token, uid);
        int rate = requireNonNull(to.source.spec().maxPerSecond());
        Limits limit = limits.compute(
                to.source.uid(),
                (id, known) -> known != null && known.rate == rate
                        ? known
                        : new Limits(
                                rate,
                                bucket(rate, Duration.ofSeconds(1)),
                                bucket(REFUSALS_KEPT, Duration.ofMinutes(1))));
        try {
            return store(to, limit, headers, body);
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.NOT_FOUND && limit.refusals.tryConsume(1)) {
                database.run(to.company, tx -> note(tx, to.source, refusal));
            }
            throw refusal;
        }
    }

    private Bucket bucket(int capacity, Duration refill) {
        return Bucket.builder()
                .addLimit(limit -> limit.capacity(capacity).refillGreedy(capacity, refill))
                .withCustomTimePrecision(new TimeMeter() {
                    @Override
                    public long currentTimeNanos() {
                        return TimeUnit.MILLISECONDS.toNanos(database.now().toEpochMilli());
                    }

                    @Override
                    public boolean isWallClockBased() {
                        return true;
                    }
                })
                .build();
    }

    private long store(Addressee to, Limits limit, Map<String, String> headers, InputStream stream) throws IOException {
        WebhookSource source = to.source;
        int largest = requireNonNull(source.spec().maxBytes());
        byte[] body = Ids.number(headers.getOrDefault("content-length", "")) > largest
                ? null
                : Received.bytes(stream, largest + 1);
        if (body == null || body.length > largest) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "A delivery to this source can be %s at most.".formatted(Text.count(largest, "byte")));
        }
        Instant now = database.now();
        source.auth()
                .doubt(source.secret().open(vault, to.company, now), headers, body, now)
                .ifPresent(doubt -> {
                    throw new Refusal(Refusal.Kind.UNAUTHENTICATED, doubt);
                });
        // Only the sender's own deliveries count, or anyone could use up its share.
        if (!limit.deliveries.tryConsume(1)) {
            throw new Refusal(
                    Refusal.Kind.TOO_FAST, "This source takes %s a second at most.".formatted(Text.number(limit.rate)));
        }
        return arrivals.submit(to.company, new Arrival(source.id(), kept(source, headers), body), body.length);
    }

    /** Returns their numbers. Sources are locked in one order, and until the commit, so the numbers are in the order of commits. */
    private static List<Long> save(Tx tx, List<Arrival> arrivals) {
        Map<Long, Long> last = new TreeMap<>();
        arrivals.forEach(arrival -> last.merge(arrival.source, 1L, Long::sum));
        last.replaceAll((source, count) -> tx.query(
                        "update webhook_source set received = received + :count where company_id = :company and id = :id returning received - :count")
                .bind("id", source)
                .bind("count", count)
                .mapTo(Long.class)
                .findOne()
                .orElseThrow(Reception::gone));
        List<Posts.New> posts = arrivals.stream()
                .map(arrival -> new Posts.New(
                        arrival.source, last.merge(arrival.source, 1L, Long::sum), arrival.headers, arrival.body))
                .toList();
        Posts.save(tx, posts);
        last.keySet().forEach(source -> PostProcessor.job(source).request(tx));
        return posts.stream().map(Posts.New::position).toList();
    }

    private static Posts.Headers kept(WebhookSource source, Map<String, String> headers) {
        Map<String, String> kept = new TreeMap<>(headers);
        kept.keySet()
                .removeIf(name -> !name.matches("content-(type|encoding)|ce-.*")
                        && (!EventNames.isHeader(name)
                                || name.equalsIgnoreCase(source.auth().header())));
        Optional.ofNullable(source.auth().id(headers))
                .filter(id -> !id.isEmpty())
                .ifPresent(id -> kept.put(Events.ID_HEADER, id));
        return new Posts.Headers(kept);
    }

    private static void note(Tx tx, WebhookSource source, Refusal refusal) {
        tx.update("""
                with old as (
                    delete from source_refusal where company_id = :company and source_id = :source and id <= (
                        select id from source_refusal where company_id = :company and source_id = :source order by id desc offset :kept - 1 limit 1))
                insert into source_refusal (company_id, source_id, at, status, detail) values (:company, :source, :now, :status, :detail)""")
                .bind("source", source.id())
                .bind("kept", REFUSALS_KEPT)
                .bind("status", refusal.kind().status())
                .bind("detail", refusal.detail())
                .execute();
    }

    /** Newest first. */
    public static List<Refused> refusals(Tx tx, WebhookSource source) {
        return tx.query(
                        "select at, status, detail from source_refusal where company_id = :company and source_id = :source order by id desc")
                .bind("source", source.id())
                .mapTo(Refused.class)
                .list();
    }
}
