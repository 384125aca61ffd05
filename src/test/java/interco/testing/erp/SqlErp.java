package interco.testing.erp;

import static java.util.stream.Collectors.joining;

import interco.db.DatabaseUrl;
import interco.testing.TestPostgres;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.TemplateEngine;

/** A real database with a table of customers, whose names need quoting. */
public final class SqlErp implements Erp {
    private static final AtomicInteger TABLES = new AtomicInteger();

    private static final class Postgres {
        private static final DatabaseUrl DATABASE = TestPostgres.freshDatabase(TestPostgres.otherServer());
    }

    public final Jdbi sql;
    public final String table = "CRONUS Ltd_$Customer " + TABLES.incrementAndGet();
    private final String dialect;
    private final DatabaseUrl url;
    private final int port;

    private SqlErp(String dialect, DatabaseUrl url, int port) {
        this.dialect = dialect;
        this.url = url;
        this.port = port;
        sql = Jdbi.create(url.jdbc(), url.user(), url.password());
        execute("""
                create table "%s" ("No_" varchar(20) primary key, "Name" varchar(40), "Credit Limit" numeric(38, 20),
                    blocked boolean not null default false, constraint "name_is_allowed_%d" check ("Name" <> '%s'))""".formatted(table, TABLES.get(), REFUSED));
    }

    public static SqlErp postgres() {
        return new SqlErp(
                "postgresql",
                Postgres.DATABASE,
                Postgres.DATABASE.servers().get(0).getPort());
    }

    public static SqlErp mariaDb() {
        return new SqlErp(
                "mariadb",
                new DatabaseUrl(
                        "jdbc:mariadb://127.0.0.1:%d/erp?sessionVariables=sql_mode=ANSI_QUOTES"
                                .formatted(MariaDb.port()),
                        MariaDb.USER,
                        MariaDb.PASSWORD),
                MariaDb.port());
    }

    public void execute(String... statements) {
        sql.useHandle(handle -> Stream.of(statements)
                .forEach(statement -> handle.createUpdate(statement)
                        .setTemplateEngine(TemplateEngine.NOP)
                        .execute()));
    }

    /** Each row's values, joined by bars. */
    public List<String> rows(String query) {
        return sql.withHandle(handle -> handle.createQuery(query).mapToMap().list()).stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
                .toList();
    }

    public int port() {
        return port;
    }

    public String database() {
        return url.jdbc().replaceAll(".*/|\\?.*", "");
    }

    public DatabaseUrl url() {
        return url;
    }

    @Override
    public String connector() {
        return "{kind: 'sql', name: 'Database', dialect: '%s', host: '127.0.0.1', port: %d, database: '%s', user: '%s', secret: '%s', tls: 'off'}"
                .formatted(dialect, port, database(), url.user(), url.password());
    }

    @Override
    public String sync(String direction) {
        return "entity: '%s', fields: [{field: 'no', remote: 'No_'}, {field: 'name', remote: 'Name'}, {field: 'limit', remote: 'Credit Limit'}]"
                .formatted(table);
    }

    @Override
    public void put(String no, String name, String limit) {
        sql.useHandle(handle -> {
            if (handle.execute(
                            "update \"%s\" set \"Name\" = ?, \"Credit Limit\" = ? where \"No_\" = ?".formatted(table),
                            name,
                            new BigDecimal(limit),
                            no)
                    == 0) {
                handle.execute(
                        "insert into \"%s\" (\"No_\", \"Name\", \"Credit Limit\") values (?, ?, ?)".formatted(table),
                        no,
                        name,
                        new BigDecimal(limit));
            }
        });
    }

    @Override
    public void remove(String no) {
        sql.useHandle(handle -> handle.execute("delete from \"%s\" where \"No_\" = ?".formatted(table), no));
    }

    @Override
    public Map<String, String> customers() {
        return sql.withHandle(handle -> handle.createQuery("select * from \"%s\" where not blocked".formatted(table))
                .map((row, context) -> Map.entry(row.getString(1), Erp.line(row.getString(2), row.getBigDecimal(3))))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** A number that rises with each. */
    @Override
    public long writes() {
        return dialect.equals("postgresql")
                ? Long.parseLong(
                        rows("select coalesce(sum(cast(cast(xmin as text) as bigint)), 0) from \"%s\"".formatted(table))
                                .get(0))
                : rows("show global status where variable_name in ('Com_insert', 'Com_update', 'Com_delete')").stream()
                        .mapToLong(row -> Long.parseLong(row.replaceFirst(".*\\|", "")))
                        .sum();
    }

    @Override
    public void close() {}
}
