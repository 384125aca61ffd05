package interco.db;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.qualifier.QualifiedType;
import org.jdbi.v3.core.statement.ColonPrefixSqlParser;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;
import org.jdbi.v3.core.statement.TemplateEngine;
import org.jspecify.annotations.Nullable;

/** Puts a transaction's {@link Queued} statements in front of the next one that it executes, and if asked its commit behind. */
final class Pipeline {
    /** Each sequence of statements is prepared and kept as a whole, so there must not be too many. */
    private static final int MOST_QUEUED = 8;

    private static final String COMMIT = "commit";
    private static final String NOTHING = "";
    private static final QualifiedType<Argument> ARGUMENT = QualifiedType.of(Argument.class);
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):(?!(?:company|now)\\b)(\\w+)");
    private static final ThreadLocal<Pipeline> CURRENT = new ThreadLocal<>();

    private static final LoadingCache<List<String>, String> JOINED =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(5000).build(Pipeline::join);

    private final Tx tx;
    private List<Queued> waiting = new ArrayList<>();
    private List<Queued> underWay = List.of();

    /** What the database must be told before anything else, unless its transaction has begun. */
    private final @Nullable String opening;

    private boolean open;
    private boolean onlyRead = true;
    private boolean commitWithNext;
    private boolean closing;

    Pipeline(Tx tx, @Nullable String opening) {
        this.tx = tx;
        this.opening = opening;
    }

    static void install(Jdbi jdbi) {
        SqlParser parser = new ColonPrefixSqlParser();
        jdbi.getConfig(SqlStatements.class)
                .setTemplateEngine(TemplateEngine.NOP)
                .setSqlParser(new SqlParser() {
                    @Override
                    public ParsedSql parse(String sql, StatementContext context) {
                        return parser.parse(CURRENT.get().complete(sql, context), context);
                    }

                    @Override
                    public String nameParameter(String name, StatementContext context) {
                        return parser.nameParameter(name, context);
                    }
                })
                .addCustomizer(new StatementCustomizer() {
                    @Override
                    public void afterExecution(PreparedStatement statement, StatementContext context)
                            throws SQLException {
                        CURRENT.get().passResults(statement, context);
                    }
                });
    }

    /** Whether this thread is within a transaction. */
    static boolean isInUse() {
        return CURRENT.get() != null;
    }

    void enter() {
        CURRENT.set(this);
    }

    static void leave() {
        CURRENT.remove();
    }

    void note(Effect effect) {
        onlyRead &= effect == Effect.READS;
        commitWithNext &= onlyRead || closing;
    }

    void add(Queued statement) {
        // A flush would take the commit along, ahead of this statement.
        if (waiting.size() >= MOST_QUEUED && !commitWithNext) {
            flush();
        }
        waiting.add(statement);
    }

    void endReadingWithNext() {
        commitWithNext = onlyRead;
    }

    /** The next statement is the transaction's last, whatever it does. */
    void commitWithNext() {
        closing = true;
        commitWithNext = true;
    }

    /** Sends what is queued, if anything is. */
    void flush() {
        if (!waiting.isEmpty()) {
            send();
        }
    }

    /** As {@link #flush}, for a statement that can't take others along. */
    void clear() {
        commitWithNext = false;
        if (!waiting.isEmpty() || (!open && opening != null)) {
            send();
        }
    }

    private void send() {
        boolean commit = commitWithNext;
        List<Queued> statements = takeWaiting();
        if (commit) {
            statements.add(new Queued(tx, this, COMMIT));
        }
        tx.send(statements);
    }

    /** What goes with the next round trip, ahead of any commit. */
    private List<Queued> takeWaiting() {
        List<Queued> statements = waiting;
        waiting = new ArrayList<>();
        if (!open
                && opening != null
                && (statements.isEmpty() || !statements.get(0).sql.startsWith(opening))) {
            statements.add(0, new Queued(tx, this, opening));
        }
        open = !commitWithNext;
        commitWithNext = false;
        return statements;
    }

    private String complete(String sql, StatementContext context) {
        boolean commit = commitWithNext;
        underWay = takeWaiting();
        if (underWay.isEmpty() && !commit) {
            return sql;
        }
        List<String> parts = new ArrayList<>();
        for (Queued statement : underWay) {
            String prefix = prefix(parts.size());
            statement.arguments.forEach(
                    (name, argument) -> context.getBinding().addNamed(prefix + name, argument, ARGUMENT));
            parts.add(statement.sql);
        }
        parts.add(sql);
        parts.add(commit ? COMMIT : NOTHING);
        return JOINED.get(parts);
    }

    private static String prefix(int place) {
        return "q" + place + "_";
    }

    /** The last two parts are the statement itself and the commit. */
    private static String join(List<String> parts) {
        StringJoiner all = new StringJoiner(";\n");
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            if (!part.equals(NOTHING)) {
                all.add(i < parts.size() - 2 ? PARAMETER.matcher(part).replaceAll(":" + prefix(i) + "$1") : part);
            }
        }
        return all.toString();
    }

    /** Leaves the statement at its own result. */
    private void passResults(PreparedStatement statement, StatementContext context) throws SQLException {
        for (Queued queued : underWay) {
            queued.takeResult(statement, context);
        }
        underWay = List.of();
    }
}
