package interco.db;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a company's callers that come while a transaction is under way share the next one, and so its round trips and its wait for
 * the disk. A lone caller waits for nobody, and each returns only once its work is committed.
 */
public final class Carpool<I, O> {
    private static final int SEATS = 100;
    private static final int MOST_BYTES_A_SEAT = 128 * 1024;

    private final class Rider {
        private final I item;
        private @Nullable Supplier<O> outcome;

        Rider(I item) {
            this.item = item;
        }
    }

    private final class Lane {
        private final Queue<Rider> waiting = new ConcurrentLinkedQueue<>();
        private final ReentrantLock wheel = new ReentrantLock(true);
    }

    private final Database database;
    private final BiFunction<Tx, List<I>, List<O>> work;
    private final Map<Integer, Lane> lanes = new ConcurrentHashMap<>();

    /** {@code work} gives a result for each item, in order. If it throws, each is tried alone, so that only the one at fault fails. */
    public Carpool(Database database, BiFunction<Tx, List<I>, List<O>> work) {
        this.database = database;
        this.work = work;
    }

    /** An item of many bytes goes alone: it gains little, and would keep the others waiting. */
    public O ride(int company, I item, int bytes) {
        return bytes > MOST_BYTES_A_SEAT ? alone(company, item) : ride(company, item);
    }

    private O alone(int company, I item) {
        return database.in(company, tx -> work.apply(tx, List.of(item))).get(0);
    }

    public O ride(int company, I item) {
        Lane lane = lanes.computeIfAbsent(company, id -> new Lane());
        Rider rider = new Rider(item);
        lane.waiting.add(rider);
        lane.wheel.lock();
        try {
            while (rider.outcome == null) {
                drive(
                        company,
                        Stream.generate(lane.waiting::poll)
                                .takeWhile(Objects::nonNull)
                                .limit(SEATS)
                                .toList());
            }
        } finally {
            lane.wheel.unlock();
        }
        return requireNonNull(rider.outcome).get();
    }

    private void drive(int company, List<Rider> riders) {
        try {
            List<O> results = database.in(
                    company,
                    tx -> work.apply(
                            tx, riders.stream().map(rider -> rider.item).toList()));
            for (int i = 0; i < riders.size(); i++) {
                O result = results.get(i);
                riders.get(i).outcome = () -> result;
            }
        } catch (RuntimeException | Error failure) {
            // Without the database, nobody knows whether the commit went through.
            boolean certain = riders.size() > 1 && !Database.isUnavailable(failure);
            for (Rider rider : riders) {
                rider.outcome = () -> {
                    if (!certain) {
                        throw failure;
                    }
                    return alone(company, rider.item);
                };
            }
        }
    }
}
