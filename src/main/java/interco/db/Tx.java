package interco.db;

import interco.limit.Activity;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** One transaction. Its statements see only its company's rows, and have {@code :company} and {@code :now} bound. */
public final class Tx {
    private final Database database;
    private final Handle handle;
    private final int company;
    private final Instant now;
    private final Map<Class<?>, Object> locals = new HashMap<>();
    private final List<Runnable> beforeCommit = new ArrayList<>();
    private final List<Runnable> afterCommit = new ArrayList<>();

    Tx(Database database, Handle handle, int company) {
        this.database = database;
        this.handle = handle;
        this.company = company;
        now = database.now();
    }

    /** Tells row-level security whose rows to show, and sets the time limit for each statement, if there is one. */
    void open(@Nullable Duration limit) {
        if (company != Database.NO_COMPANY) {
            query("""
                    select set_config('interco.company', isolated(cast(:company as text)), true),
                           set_config('statement_timeout', coalesce(:limit, current_setting('statement_timeout')), true)""")
                    .bind("limit", limit == null ? null : Long.toString(limit.toMillis()))
                    .mapTo(String.class)
                    .one();
        }
    }

    public Database database() {
        return database;
    }

    public int company() {
        return company;
    }

    public Instant now() {
        return now;
    }

    public int postgresVersion() {
        try {
            return handle.getConnection().getMetaData().getDatabaseMajorVersion();
        } catch (SQLException e) {
            throw new ConnectionException(e);
        }
    }

    public Query query(String sql) {
        Activity.current().ifPresent(activity -> activity.client().check());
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
        Object known = locals.get(type);
        if (known == null) {
            known = create.get();
            locals.put(type, known);
        }
        return type.cast(known);
    }

    /** Has each further statement planned for its arguments. It is for searches, whose best way depends on those. */
    public Tx planEach() {
        update("set local plan_cache_mode = force_custom_plan").execute();
        return this;
    }

    /** Has some statements use several cores where they can. It is for reading all of a large table. */
    public <T> T inParallel(Supplier<T> read) {
        setParallelCosts("0");
        T result = read.get();
        setParallelCosts(null);
        return result;
    }

    /** Null puts them back. */
    private void setParallelCosts(@Nullable String cost) {
        query("""
    select set_config(name, :cost, true)
    from unnest(array['parallel_setup_cost', 'parallel_tuple_cost', 'min_parallel_table_scan_size', 'min_parallel_index_scan_size']) as name""").bind("cost", cost).mapTo(String.class).list();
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

    /** For work that is gathered during the transaction and done last, so that its locks are brief. */
    public void beforeCommit(Runnable action) {
        beforeCommit.add(action);
    }

    /** It runs once the connection is given back. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    List<Runnable> commit() {
        beforeCommit.forEach(Runnable::run);
        handle.commit();
        return afterCommit;
    }
}
