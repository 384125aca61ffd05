package interco.limit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Shares something out among companies. What one may have depends on what is still free, so that some is always left for the next,
 * however many are at work.
 */
final class Shares {
    /** A company, and one of its uses that is counted by itself too. */
    record Holder(int company, Object use) {}

    /**
     * How things stand for a claim.
     *
     * @param company what its company has already, and {@code use} what its use has
     * @param left what would be free afterwards
     * @param ahead whether its company has more than another that is waiting
     */
    record Standing(long company, long use, long wanted, long left, boolean ahead) {}

    static final class Claim {
        private final Holder holder;
        private final long amount;
        private final Predicate<Standing> rule;
        private final CountDownLatch granted = new CountDownLatch(1);

        private Claim(Holder holder, long amount, Predicate<Standing> rule) {
            this.rule = rule;
            this.holder = holder;
            this.amount = amount;
        }

        boolean isGranted() {
            return granted.getCount() == 0;
        }

        boolean await(Duration time) throws InterruptedException {
            return granted.await(time.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private final long capacity;

    private final Map<Integer, Long> byCompany = new HashMap<>();
    private final Map<Holder, Long> byUse = new HashMap<>();
    private final List<Claim> waiting = new ArrayList<>();
    private long taken;

    Shares(long capacity) {
        this.capacity = capacity;
    }

    /** One that is not granted at once waits, until it is or is withdrawn. */
    synchronized Claim claim(Holder holder, long amount, Predicate<Standing> rule) {
        Claim claim = new Claim(holder, amount, rule);
        if (!grant(claim)) {
            waiting.add(claim);
        }
        return claim;
    }

    /** Tells whether it has been granted after all. */
    synchronized boolean withdraw(Claim claim) {
        waiting.remove(claim);
        grantWaiting(any -> true);
        return claim.isGranted();
    }

    /** Those who wait get their turn in order, but the company that has just had one comes last. */
    synchronized void giveBack(Holder holder, long amount) {
        count(holder, -amount);
        grantWaiting(claim -> claim.holder.company != holder.company);
        grantWaiting(any -> true);
    }

    private void grantWaiting(Predicate<Claim> which) {
        for (Claim claim : List.copyOf(waiting)) {
            if (which.test(claim) && grant(claim)) {
                waiting.remove(claim);
            }
        }
    }

    private boolean grant(Claim claim) {
        long own = of(claim.holder.company);
        boolean admitted = claim.rule.test(new Standing(
                own,
                byUse.getOrDefault(claim.holder, 0L),
                claim.amount,
                capacity - taken - claim.amount,
                waiting.stream().anyMatch(other -> of(other.holder.company) < own)));
        if (admitted) {
            count(claim.holder, claim.amount);
            claim.granted.countDown();
        }
        return admitted;
    }

    private void count(Holder holder, long amount) {
        taken += amount;
        byCompany.merge(holder.company, amount, Long::sum);
        byUse.merge(holder, amount, Long::sum);
        byCompany.remove(holder.company, 0L);
        byUse.remove(holder, 0L);
    }

    private long of(int company) {
        return byCompany.getOrDefault(company, 0L);
    }

    /** Whether no company has more than this one, which then has itself to blame. */
    synchronized boolean hasMost(int company) {
        return byCompany.values().stream().allMatch(amount -> amount <= of(company));
    }

    synchronized boolean isWanted() {
        return !waiting.isEmpty();
    }

    synchronized long taken() {
        return taken;
    }
}
