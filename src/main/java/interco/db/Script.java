package interco.db;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jdbi.v3.core.statement.ColonPrefixSqlParser;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;

/**
 * {@link Queued} statements that travel by themselves, as one prepared statement. It goes straight to the driver: Jdbi's work around a
 * small statement costs as much as the driver's.
 *
 * @param parameters each statement's names, in the order of its places
 */
record Script(String sql, List<List<String>> parameters) {
    private static final SqlParser PARSER = new ColonPrefixSqlParser();
    private static final Cache<List<String>, Script> KNOWN =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(5000).build();

    static void run(Connection connection, List<Queued> statements, StatementContext context) {
        List<String> texts = new ArrayList<>(statements.size());
        statements.forEach(statement -> texts.add(statement.sql));
        Script script = KNOWN.get(texts, unknown -> of(texts, context));
        try (PreparedStatement prepared = connection.prepareStatement(script.sql)) {
            int position = 1;
            for (int i = 0; i < statements.size(); i++) {
                for (String name : script.parameters.get(i)) {
                    statements.get(i).argument(name).apply(position++, prepared, context);
                }
            }
            prepared.execute();
            for (Queued statement : statements) {
                statement.takeResult(prepared, context);
            }
        } catch (SQLException e) {
            throw new UnableToExecuteStatementException(e, context);
        }
    }

    private static Script of(List<String> texts, StatementContext context) {
        StringJoiner sql = new StringJoiner(";\n");
        List<List<String>> parameters = new ArrayList<>();
        for (String text : texts) {
            ParsedSql parsed = PARSER.parse(text, context);
            sql.add(parsed.getSql());
            parameters.add(parsed.getParameters().getParameterNames());
        }
        return new Script(sql.toString(), parameters);
    }
}
