package interco.db;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** One of Interco's own tables, as PostgreSQL's catalog has it. An isolated one is under row-level security. */
public record StoredTable(String name, List<String> columns, boolean isolated) {
    private static final String ALL = """
            with recursive chain (oid, depth) as (
                select oid, 0 from pg_class
                where relkind = 'r' and relnamespace = (select oid from pg_namespace where nspname = current_schema())
                union
                select conrelid, depth + 1 from chain join pg_constraint on confrelid = chain.oid and conrelid <> confrelid)
            select relname, relrowsecurity, array(
                select cast(attname as text) from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped order by attnum)
            from pg_class c join (select oid, max(depth) as depth from chain group by oid) deepest using (oid)
            where relname <> 'flyway_schema_history' order by depth, relname""";

    /** Each after those that it refers to. */
    public static List<StoredTable> all(Tx tx) {
        return read(tx.query(ALL));
    }

    public static List<StoredTable> all(Handle sql) {
        return read(sql.createQuery(ALL));
    }

    private static List<StoredTable> read(Query query) {
        return query.map((row, context) -> new StoredTable(
                        row.getString(1), List.of((String[]) row.getArray(3).getArray()), row.getBoolean(2)))
                .list();
    }

    public String quoted() {
        return quote(name);
    }

    public String quotedColumns() {
        return columns.stream().map(StoredTable::quote).collect(joining(", "));
    }

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
