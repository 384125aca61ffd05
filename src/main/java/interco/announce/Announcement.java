package interco.announce;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.data.log.ChangeLog;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.document.Point;
import interco.noun.AnnounceSpec;
import interco.work.Job;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One table whose changes a connection point sends as documents of one name. The schema explains the columns. */
public record Announcement(Row row, Point point, AnnounceSpec spec, Table table) {
    static final String KIND = "announce";

    public record Row(
            long id,
            long pointId,
            String document,
            long tableId,
            long logPosition,
            long variation,
            @Nullable UUID loadAfter) {}

    public long id() {
        return row.id;
    }

    public String title() {
        return "the announcement of %s at %s".formatted(spec.document(), point.name());
    }

    public boolean isSendingAll() {
        return row.loadAfter != null;
    }

    Job job() {
        return new Job(KIND, row.id);
    }

    public static List<Announcement> all(Tx tx) {
        return Point.all(tx).stream()
                .filter(point -> !point.announces().isEmpty())
                .flatMap(point -> of(tx, point).stream())
                .toList();
    }

    /** In the order of the point's set-up. */
    public static List<Announcement> of(Tx tx, Point point) {
        List<Row> rows = tx.query("select * from announcement where company_id = :company and point_id = :point")
                .bind("point", point.id())
                .mapTo(Row.class)
                .list();
        return point.announces().stream()
                .flatMap(spec -> {
                    Table table = Catalog.of(tx).get(requireNonNull(spec.table()));
                    return rows.stream()
                            .filter(row -> row.tableId == table.id() && row.document.equals(spec.document()))
                            .map(row -> new Announcement(row, point, spec, table));
                })
                .toList();
    }

    public static Announcement get(Tx tx, String id) {
        return all(tx).stream()
                .filter(one -> Long.toString(one.id()).equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("announcement", id));
    }

    /** Whoever sends its documents holds this. */
    static Optional<Announcement> lock(Tx tx, long id) {
        return tx.query("select point_id from announcement where company_id = :company and id = :id for update")
                .bind("id", id)
                .mapTo(Long.class)
                .findOne()
                .flatMap(point -> Point.byId(tx, point))
                .flatMap(point ->
                        of(tx, point).stream().filter(one -> one.id() == id).findFirst());
    }

    /** The first batch of the change log that some announcement has yet to read. */
    public static long firstUnsent(Tx tx) {
        return all(tx).stream()
                .flatMap(one ->
                        ChangeLog.numbers(tx, List.of(one.table.id()), one.row.logPosition, Long.MAX_VALUE, 1).stream())
                .min(Long::compare)
                .orElse(Long.MAX_VALUE);
    }
}
