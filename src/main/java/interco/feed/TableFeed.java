package interco.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.db.Tx;
import interco.document.Point;
import interco.noun.FeedSpec;
import java.util.List;
import java.util.UUID;

/** One table that a connection point fills from documents of one name. Its id is that of its source. */
public record TableFeed(long id, Point point, FeedSpec spec, Table table) {
    private record Row(long id, String document, long tableId) {}

    /** "the feed of Sync.ItemMaster at Infor LN". */
    public String title() {
        return "the feed of %s at %s".formatted(spec.document(), point.name());
    }

    /** The same for a key however it is padded, and for no other feed. */
    UUID originOf(String key) {
        return UUID.nameUUIDFromBytes((id + " " + PlainKey.of(key)).getBytes(UTF_8));
    }

    public static List<TableFeed> all(Tx tx) {
        return Point.all(tx).stream()
                .filter(point -> !point.feeds().isEmpty())
                .flatMap(point -> of(tx, point).stream())
                .toList();
    }

    /** In the order of the point's set-up. */
    public static List<TableFeed> of(Tx tx, Point point) {
        List<Row> rows = tx.query("select * from feed where company_id = :company and point_id = :point")
                .bind("point", point.id())
                .mapTo(Row.class)
                .list();
        return point.feeds().stream()
                .flatMap(spec -> {
                    Table table = Catalog.of(tx).get(requireNonNull(spec.table()));
                    return rows.stream()
                            .filter(row -> row.tableId == table.id() && row.document.equals(spec.document()))
                            .map(row -> new TableFeed(row.id, point, spec, table));
                })
                .toList();
    }

    public static TableFeed get(Tx tx, String id) {
        return all(tx).stream()
                .filter(feed -> Long.toString(feed.id).equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("feed", id));
    }
}
