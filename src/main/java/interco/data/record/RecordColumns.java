package interco.data.record;

import interco.base.Json;
import interco.data.table.Table;
import interco.data.table.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Reads a table's records from {@link #ALL}. It goes by position, since looking up the names would take a third of its time. */
public record RecordColumns(Table table) implements RowMapper<DataRecord> {
    public static final String ALL =
            "id, key, version, status, vals, changed_at, last_batch, path, origin, source_id, named, alias, recheck, deviations, record.ctid, read_by";

    /** As the column {@code status} has it. */
    public static String letter(DataRecord.Status status) {
        return switch (status) {
            case ACTIVE -> "a";
            case WITHDRAWN -> "w";
            case DELETED -> "d";
        };
    }

    @Override
    public DataRecord map(ResultSet row, StatementContext context) throws SQLException {
        UUID id = (UUID) row.getObject(1);
        // For a text, the driver hands over its UTF-8 as it has received it.
        byte status = row.getBytes(4)[0];
        long readBy = row.getLong(16);
        return new DataRecord(
                id,
                row.getString(2),
                row.getLong(3),
                status == 'a'
                        ? DataRecord.Status.ACTIVE
                        : status == 'w' ? DataRecord.Status.WITHDRAWN : DataRecord.Status.DELETED,
                Values.read(row.getBytes(5)),
                row.getLong(6),
                row.getLong(7),
                provenance(row, id),
                readBy == 0 ? null : readBy,
                row.getString(15));
    }

    private @Nullable Provenance provenance(ResultSet row, UUID id) throws SQLException {
        String path = row.getString(8);
        if (path == null) {
            return null;
        }
        UUID stray = (UUID) row.getObject(9);
        long source = row.getLong(10);
        String deviations = row.getString(14);
        return new Provenance(
                source == 0 ? null : source,
                stray != null ? stray : table.originOf(id),
                path,
                row.getLong(11),
                row.getString(12),
                row.getBoolean(13),
                deviations == null ? Provenance.Deviations.NONE : Json.read(deviations, Provenance.Deviations.class));
    }
}
