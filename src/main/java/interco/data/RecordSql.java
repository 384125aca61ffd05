package interco.data;

import interco.db.Exactly;

/** The statements with which {@link RecordRows} stores records. */
final class RecordSql {
    /** An array that would tell nothing is sent empty, which reads as nulls. */
    private static final String GIVEN = """
            (select unnest(:id) as id, unnest(:key) as key, unnest(:version) as version, unnest(:vals) as vals,
                    unnest(:trigrams) as trigrams, unnest(:changedAt) as changed_at%s) as given""";

    private static final String COLUMNS =
            "key, version, vals, trigrams, changed_at, status, source_id, named, recheck, last_batch, path, origin, alias, deviations, sort_key, plain_key";

    /** Setting up the arrays' join takes the database as long as changing one row does. */
    static final String UPDATE_ONE = Exactly.rows("""
            update record set (%s) = (:key, :version, :vals, :trigrams, :changedAt, cast(:status as "char"), :source, :named, :recheck,
                                      :lastBatch, :path, :origin, :alias, cast(:deviations as jsonb), :sortKey, :plainKey)
            where company_id = :company and table_id = :table and id = :id""".formatted(COLUMNS));

    /** What is the same for most rows is given once, unless some row has what is rare. */
    enum Form {
        PLAIN("", ":lastBatch, :path, null, null, null, null, null"),
        FULL(
                ", unnest(:lastBatches) as last_batch, unnest(:paths) as path, unnest(:origins) as origin, unnest(:aliases) as alias, unnest(:deviations) as deviations, unnest(:sortKeys) as sort_key, unnest(:plainKeys) as plain_key",
                "given.last_batch, given.path, given.origin, given.alias, cast(given.deviations as jsonb), given.sort_key, given.plain_key");

        final String insert;
        final String updateByPlace;
        final String updateById;

        Form(String arrays, String rare) {
            String given = GIVEN.formatted(arrays);
            String values =
                    "given.key, coalesce(given.version, :firstVersion), given.vals, given.trigrams, coalesce(given.changed_at, :firstChangedAt), cast(:status as \"char\"), :source, :named, :recheck, "
                            + rare;
            insert = "insert into record (company_id, table_id, id, %s) select :company, :table, id, %s from %s"
                    .formatted(COLUMNS, values, given);
            String update = "update record set (%s) = (%s) from ".formatted(COLUMNS, values);
            // "is not distinct from" keeps the planner from going by an index.
            updateByPlace = update + GIVEN.formatted(arrays + ", unnest(:place) as place")
                    + " where record.ctid = given.place and record.id is not distinct from given.id and record.table_id is not distinct from :table";
            updateById = Exactly.rows(update + given + """
                    , lateral (select ctid from record where company_id = :company and table_id = :table and id = given.id limit 1) found
                    where record.ctid = found.ctid""");
        }
    }

    private RecordSql() {}
}
