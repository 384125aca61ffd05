package interco.db;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** One transaction. Its statements see only its company's rows, and have {@code :company} and {@code :now} bound. */
public final class Tx {
    /** Work that is gathered during a transaction and done as its very last step, so that its locks are brief. */
    public interface Closing {
        /** Executes one statement, which takes the commit along. */
        void close(Tx tx);
    }

    private static final String OPENING =
            "select set_config('interco.company', isolated(cast(:company as text)), true)";

    private static final String STAMP = OPENING + ", (select stamp from setup_stamp where company_id = :company)";

    /** It comes after every other lock but those of jobs, so it can't deadlock. */
    private static final String RESTAMP = """
            insert into setup_stamp (company_id, stamp) select id, gen_random_uuid() from company where id = :company
            on conflict (company_id) do update set stamp = excluded.stamp""";

    private record Stamp(@Nullable UUID stamp) {}

    private final Database database;
    private final Handle handle;
    private final int company;
    private final Instant now;
    private final Pipeline pipeline;
    private final Map<Class<?>, Object> locals = new LinkedHashMap<>();
    private final List<Runnable> afterCommit = new ArrayList<>();
    private @Nullable Closing closing;
    private @Nullable Supplier<Optional<Stamp>> stamp;
    private boolean changedSetup;
    private boolean lazy;

    Tx(Database database, Handle handle, int company) {
        this.database = database;
        this.handle = handle;
        this.company = company;
        now = database.now();
        pipeline = new Pipeline(this, company == Database.NO_COMPANY ? null : OPENING);
        pipeline.enter();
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

    void send(List<Queued> statements) {
        Script.run(handle.getConnection(), statements, database.mappers.context);
    }

    public int postgresVersion() {
        try {
            return handle.getConnection().getMetaData().getDatabaseMajorVersion();
        } catch (SQLException e) {
            throw new ConnectionException(e);
        }
    }

    public Query query(String sql) {
        return handle.createQuery(noted(sql)).bind("company", company).bind("now", now);
    }

    public Update update(String sql) {
        return handle.createUpdate(noted(sql)).bind("company", company).bind("now", now);
    }

    /** For a single statement whose result is not needed, or not yet. It also costs less than the others, where that counts. */
    public Queued queue(String sql) {
        return new Queued(this, pipeline, noted(sql));
    }

    /** Sends what is queued. */
    public void flush() {
        pipeline.flush();
    }

    /** Unlike the others, a batch binds nothing by itself, and takes nothing along that is queued after this call. */
    public PreparedBatch batch(String sql) {
        pipeline.clear();
        return handle.prepareBatch(noted(sql));
    }

    private String noted(String sql) {
        Effect effect = Effect.of(sql);
        changedSetup |= effect == Effect.CHANGES_SETUP;
        pipeline.note(effect);
        return sql;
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

    /**
     * From here on, {@link #recall} gives the company's set-up as it stands at this point. Say it after any lock, and after reading
     * the rows that refer to the set-up.
     */
    public void fixSetup() {
        stamp = new Queued(this, pipeline, STAMP).first(Stamp.class);
    }

    /**
     * Reads a piece of set-up, or after {@link #fixSetup} takes it from the {@link Memo}. It must follow from its name and from the
     * tables in {@link Effect} alone, and nobody may change it. Null is not remembered.
     */
    public <T extends @Nullable Object> T recall(Object name, Supplier<T> read) {
        UUID current = stamp == null || changedSetup
                ? null
                : stamp.get().map(Stamp::stamp).orElse(null);
        return current == null ? read.get() : database.memo.recall(company, current, name, read);
    }

    /**
     * If nothing has been written or locked, the next round trip ends the transaction too. Should another statement follow, it
     * starts a new one, which a reader can't tell from the same. The next must not have a fetch size.
     */
    public void endWithNext() {
        pipeline.endReadingWithNext();
    }

    /** Lets the commit return before it is on disk. Only for bookkeeping that is safe to lose. */
    public void commitLazily() {
        lazy = true;
    }

    /** Has each further statement planned for its arguments. It is for searches, whose best way depends on those. */
    public Tx planEach() {
        queue(
                        "select set_config('plan_cache_mode', 'force_custom_plan', true), set_config('enable_bitmapscan', 'on', true)")
                .send();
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
        queue("""
                select set_config(name, :cost, true)
                from unnest(array['parallel_setup_cost', 'parallel_tuple_cost', 'min_parallel_table_scan_size', 'min_parallel_index_scan_size']) as name""").bind("cost", cost).send();
    }

    /**
     * Makes changes of this company's set-up take turns, so that each is checked against the ones before it. Take it
     * after the writer's lock, and before any row.
     */
    public void lockSetup() {
        stamp = null;
        query("select 1 from company where id = :company for no key update")
                .mapTo(Integer.class)
                .list();
    }

    public void closeWith(Closing last) {
        if (closing != null) {
            throw new IllegalStateException("Only one step can be the last.");
        }
        closing = last;
    }

    /** It runs once the connection is given back. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    List<Runnable> commit() {
        if (changedSetup) {
            queue(RESTAMP).send();
        }
        if (lazy) {
            queue("set local synchronous_commit = off").send();
        }
        if (closing != null) {
            pipeline.commitWithNext();
            closing.close(this);
        } else {
            pipeline.commitWithNext();
            pipeline.flush();
        }
        handle.commit();
        return afterCommit;
    }

    /** What is queued may still fail. */
    void rollback() {
        pipeline.flush();
        handle.rollback();
    }
}
