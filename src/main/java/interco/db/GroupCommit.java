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
public final class GroupCommit<I, O> {
    private static final int MOST_ITEMS = 100;
    private static final int LARGEST_ITEM = 128 * 1024;

    private final class Caller {
        private final I item;
        private @Nullable Supplier<O> outcome;

        Caller(I item) {
            this.item = item;
        }
    }

    private final class Line {
        private final Queue<Caller> waiting = new ConcurrentLinkedQueue<>();
        private final ReentrantLock turn = new ReentrantLock(true);
    }

    private final Database database;
    private final BiFunction<Tx, List<I>, List<O>> work;
    private final Map<Integer, Line> lines = new ConcurrentHashMap<>();

    /** {@code work} gives a result for each item, in order. If it throws, each is tried alone, so that only the one at fault fails. */
    public GroupCommit(Database database, BiFunction<Tx, List<I>, List<O>> work) {
        this.database = database;
        this.work = work;
    }

    /** An item of many bytes goes alone: it gains little, and would keep the others waiting. */
    public O submit(int company, I item, int bytes) {
        return bytes > LARGEST_ITEM ? alone(company, item) : submit(company, item);
    }

    private O alone(int company, I item) {
        return database.in(company, tx -> work.apply(tx, List.of(item))).get(0);
    }

    public O submit(int company, I item) {
        Line line = lines.computeIfAbsent(company, id -> new Line());
        Caller caller = new Caller(item);
        line.waiting.add(caller);
        line.turn.lock();
        try {
            while (caller.outcome == null) {
                commit(
                        company,
                        Stream.generate(line.waiting::poll)
                                .takeWhile(Objects::nonNull)
                                .limit(MOST_ITEMS)
                                .toList());
            }
        } finally {
            line.turn.unlock();
        }
        return requireNonNull(caller.outcome).get();
    }

    private void commit(int company, List<Caller> callers) {
        try {
            List<O> results = database.in(
                    company,
                    tx -> work.apply(
                            tx, callers.stream().map(caller -> caller.item).toList()));
            for (int i = 0; i < callers.size(); i++) {
                O result = results.get(i);
                callers.get(i).outcome = () -> result;
            }
        } catch (RuntimeException | Error failure) {
            // Without the database, nobody knows whether the commit went through.
            boolean certain = callers.size() > 1 && !Database.isUnavailable(failure);
            for (Caller caller : callers) {
                caller.outcome = () -> {
                    if (!certain) {
                        throw failure;
                    }
                    return alone(company, caller.item);
                };
            }
        }
    }
}
