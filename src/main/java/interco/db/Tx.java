package interco.db;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;

/** One transaction. Its statements see only its company's rows, and have {@code :company} and {@code :now} bound. */
public final class Tx {
    /** Work that is gathered during a transaction and done as its very last step, so that its locks are brief. */
    public interface Closing {
        /** Tells whether it asked for background work. */
        boolean beforeCommit(Tx tx);
    }

    private final Handle handle;
    private final int company;
    private final Instant now;
    private final Map<Class<?>, Object> locals = new LinkedHashMap<>();
    private boolean askedForWork;
    private boolean lazy;

    Tx(Handle handle, int company, Instant now) {
        this.handle = handle;
        this.company = company;
        this.now = now;
    }

    public int company() {
        return company;
    }

    public Instant now() {
        return now;
    }

    public Query query(String sql) {
        return handle.createQuery(sql).bind("company", company).bind("now", now);
    }

    public Update update(String sql) {
        return handle.createUpdate(sql).bind("company", company).bind("now", now);
    }

    /** Unlike the others, a batch binds nothing by itself. */
    public PreparedBatch batch(String sql) {
        return handle.prepareBatch(sql);
    }

    /** This transaction's one object of a type. */
    public <T> T local(Class<T> type, Supplier<T> create) {
        return type.cast(locals.computeIfAbsent(type, unused -> create.get()));
    }

    /** Lets the commit return before it is on disk. Only for bookkeeping that is safe to lose. */
    public void commitLazily() {
        lazy = true;
    }

    /** Has each further statement planned for its arguments. It is for searches, whose best way depends on those. */
    public Tx planEach() {
        handle.execute("set local plan_cache_mode = force_custom_plan; set local enable_bitmapscan = on");
        return this;
    }

    /**
     * Makes changes of this company's set-up take turns, so that each is checked against the ones before it. Take it
     * after the writer's lock, and before any row.
     */
    public void lockSetup() {
        query("select 1 from company where id = :company for no key update")
                .mapTo(Integer.class)
                .list();
    }

    void commit() {
        for (Object local : List.copyOf(locals.values())) {
            if (local instanceof Closing closing) {
                askedForWork |= closing.beforeCommit(this);
            }
        }
        if (lazy) {
            // Together they take one round trip.
            handle.execute("set local synchronous_commit = off; commit");
        }
        handle.commit();
    }

    boolean askedForWork() {
        return askedForWork;
    }
}
