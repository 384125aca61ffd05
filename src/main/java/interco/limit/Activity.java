package interco.limit;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import interco.base.Text;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One request, or one step of a job, on this thread. What it has drawn goes back when it is closed. Outside one, nothing is limited. */
public final class Activity implements AutoCloseable {
    static final int NOBODY = 0;

    /** One that waits for its turn with this much memory gives way to those who wait for that. */
    private static final int LARGE_PART_OF_BUDGET = 8;

    private static final int LONGER_PATIENCE = 6;

    private static final ThreadLocal<Activity> CURRENT = new ThreadLocal<>();

    /** A company's activities of one kind can't shut out those of another. */
    enum Kind {
        READ,
        CHANGE,
        /** A webhook, or a party's call. */
        CALL,
        JOB,
        /** Whichever of them has the company's turn to write. */
        WRITER
    }

    /** Something that is lent until it is closed. */
    public interface Loan extends AutoCloseable {
        Loan NONE = () -> {};

        @Override
        void close();
    }

    public record Need(long whole, long part) {}

    private interface Wait {
        /** Tells whether it is over. */
        boolean isOver(Duration atMost) throws InterruptedException;
    }

    private final Activities server;
    private final Predicate<BooleanSupplier> waiting;
    private final Client client;
    private final long began = System.nanoTime();
    private final Deque<Loan> loans = new ArrayDeque<>();
    private Kind kind;
    private volatile int company;
    private long whole;
    private long part;
    private long drawn;
    private @Nullable Need lacked;
    private boolean connected;
    private boolean begun;
    private Loan place = Loan.NONE;
    private boolean placed;
    private volatile @Nullable String what;
    private volatile @Nullable String progress;
    private volatile boolean writes;

    Activity(
            Activities server,
            Kind kind,
            int company,
            BooleanSupplier clientHasGone,
            Predicate<BooleanSupplier> waiting) {
        this.server = server;
        this.kind = kind;
        this.company = company;
        this.waiting = waiting;
        client = new Client(clientHasGone, kind == Kind.READ);
        CURRENT.set(this);
        server.all.add(this);
    }

    public static Optional<Activity> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    /** Makes this request a company's, once it is known to be one of its people's. */
    public static void enter(int company) {
        current().ifPresent(activity -> activity.enter(company, activity.kind));
    }

    /** As {@link #enter}, for a webhook or a party's call. */
    public static void callOn(int company) {
        current().ifPresent(activity -> activity.enter(company, Kind.CALL));
    }

    private void enter(int entered, Kind as) {
        if (company == NOBODY) {
            Loan asStranger = place;
            place = take(Limit.REQUESTS, new Shares.Holder(entered, as), 1, Duration.ZERO);
            asStranger.close();
            placed = true;
            company = entered;
            kind = as;
        }
    }

    /** Comes before waiting for a body, which keeps a thread. Those who are in no company have one share between them. */
    public static void awaitBody() {
        current().filter(activity -> !activity.placed).ifPresent(activity -> {
            activity.place = activity.take(Limit.REQUESTS, new Shares.Holder(NOBODY, Kind.CHANGE), 1, Duration.ZERO);
            activity.placed = true;
        });
    }

    /** Draws the memory for what is kept to the end, such as a request's body. Of several, the largest counts. */
    public static void keeps(long bytes) {
        current().ifPresent(activity -> activity.draw(Math.max(activity.whole, bytes), activity.part, 1));
    }

    /** As {@link #keeps}, for work that takes long anyway, and so waits longer for it too. */
    public static void keepsForLong(long bytes) {
        current().ifPresent(activity -> activity.draw(Math.max(activity.whole, bytes), activity.part, LONGER_PATIENCE));
    }

    /** Draws the memory for one part of the work, such as a page of records. Of several, the largest counts. */
    public static void unpacks(long bytes) {
        current().ifPresent(activity -> activity.draw(activity.whole, Math.max(activity.part, bytes), 1));
    }

    /** Estimates are generous, so one that is above half the budget counts as that. */
    private void draw(long newWhole, long newPart, int patience) {
        long wanted = Math.min(newWhole + newPart, server.limits.memory() / 2);
        if (wanted > drawn) {
            lacked = new Need(newWhole, newPart);
            // To wait in a transaction keeps a connection from others. A job can start again, and wait before it has
            // one.
            boolean seated = connected && kind != Kind.JOB && server.waitingWithConnection.tryAcquire();
            try {
                loans.push(take(
                        Limit.MEMORY,
                        new Shares.Holder(company, this),
                        wanted - drawn,
                        connected && !seated
                                ? Duration.ZERO
                                : server.limits.patience().multipliedBy(patience)));
            } finally {
                server.waitingWithConnection.release(seated ? 1 : 0);
            }
            lacked = null;
            drawn = wanted;
        }
        whole = newWhole;
        part = newPart;
    }

    /** The memory that it has asked for in vain, if it has. */
    public Optional<Need> lacked() {
        return Optional.ofNullable(lacked);
    }

    public void draw(Need need) {
        draw(need.whole, need.part, 1);
    }

    /** The right to one connection. It counts for the company whose activity this is, also where that calls another. */
    public Loan connection(int ofCompany) {
        // A change that has begun may have committed something, and should get to tell of it.
        Loan share = take(
                Limit.CONNECTIONS,
                new Shares.Holder(
                        company == NOBODY ? ofCompany : company,
                        writes ? Kind.WRITER : client.isWatched() ? Kind.READ : kind),
                1,
                server.limits.patience().multipliedBy(begun && kind == Kind.CHANGE ? LONGER_PATIENCE : 1));
        begun = true;
        connected = true;
        return () -> {
            connected = false;
            share.close();
        };
    }

    private Loan take(Limit limit, Shares.Holder holder, long amount, Duration patience) {
        Shares shares = limit == Limit.MEMORY
                ? server.memory
                : limit == Limit.CONNECTIONS ? server.connections : server.requests;
        Shares.Claim claim = shares.claim(
                holder,
                amount,
                switch (limit) {
                    case MEMORY -> writes ? ShareRules::memoryOfWriter : ShareRules::memory;
                    case CONNECTIONS -> ShareRules::connection;
                    default -> ShareRules::request;
                });
        Loan loan = () -> shares.giveBack(holder, amount);
        if (claim.isGranted()) {
            return loan;
        }
        await(patience, claim::await);
        if (shares.withdraw(claim)) {
            return loan;
        }
        client.check();
        if (holder.company() != NOBODY && (kind != Kind.JOB || !patience.isZero())) {
            server.note(holder.company(), limit);
        }
        throw holder.company() != NOBODY && shares.hasMost(holder.company())
                ? new Busy(
                        Refusal.Kind.TOO_FAST,
                        "This company is using all of its share of the server's %s. Try again when some of its other work is done."
                                .formatted(limit.label()),
                        null)
                : new Busy(
                        Refusal.Kind.UNAVAILABLE,
                        "The server is short of %s. Try again shortly.".formatted(limit.label()),
                        null);
    }

    /** Tells whether the wait is over. It ends early for a client that has gone. */
    private boolean await(Duration patience, Wait wait) {
        long deadline = System.nanoTime() + patience.toNanos();
        return waiting.test(() -> {
            try {
                for (long left = patience.toNanos();
                        left > 0 && !client.isGone();
                        left = deadline - System.nanoTime()) {
                    if (wait.isOver(Duration.ofNanos(Math.min(left, Activities.ROUND.toNanos())))) {
                        return true;
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return false;
        });
    }

    /** Whether it has much memory that others are waiting for. */
    public boolean isInTheWay() {
        return drawn > server.limits.memory() / LARGE_PART_OF_BUDGET && server.memory.isWanted();
    }

    /** Says what it is doing, for the company's people, unless that has been said. */
    public static void describe(String what) {
        current().ifPresent(activity -> activity.what = requireNonNullElse(activity.what, what));
    }

    /** As {@link #describe}, for work that changes nothing, and so is stopped if its client goes. */
    public static void describeReading(String what) {
        describe(what);
        current().ifPresent(activity -> activity.client.watch());
    }

    public static void progress(String words) {
        current().ifPresent(activity -> {
            activity.client.check();
            activity.progress = words;
        });
    }

    /** It has the company's turn to write, until the loan is closed. */
    public Loan writing() {
        writes = true;
        return () -> writes = false;
    }

    public Optional<Activities.UnderWay> underWay() {
        return Optional.ofNullable(writes ? requireNonNullElse(what, "A change of tables or records") : what)
                .map(words -> new Activities.UnderWay(words, progress, age().toSeconds(), writes));
    }

    public Client client() {
        return client;
    }

    /** How long one of its statements may take. */
    public Optional<Duration> statementLimit() {
        return Optional.of(server.limits.statement()).filter(limit -> kind == Kind.READ);
    }

    /** What a statement that was cancelled comes to. */
    public Busy cancelled(Throwable cause) {
        client.check();
        server.note(company, Limit.TIME);
        return new Busy(
                Refusal.Kind.UNAVAILABLE,
                "This took the database more than %s, and was stopped. A simpler filter or search may help."
                        .formatted(Text.count(server.limits.statement().toSeconds(), "second")),
                cause);
    }

    int company() {
        return company;
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - began);
    }

    void stopIfDeserted() {
        if (age().compareTo(Activities.ROUND) > 0) {
            client.look();
        }
    }

    @Override
    public void close() {
        client.unwatch();
        server.all.remove(this);
        CURRENT.remove();
        loans.forEach(Loan::close);
        place.close();
    }
}
