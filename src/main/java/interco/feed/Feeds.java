package interco.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.log.PostedChanges;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.document.FeedDeliveries;
import interco.document.Point;
import interco.document.Points;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.Policy;
import interco.noun.FeedSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps a source for each feed that a connection point's set-up names. */
public final class Feeds implements Points.Follower {
    private static final String USER = "feed";

    private final Intake intake;

    public Feeds(Intake intake) {
        this.intake = intake;
    }

    @Override
    public void follow(Writing writing, Actor actor, @Nullable Point before, Point after) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Tx tx = writing.tx();
        List<TableFeed> were = before == null ? List.of() : TableFeed.of(tx, before);
        for (FeedSpec spec : after.feeds()) {
            Table table = writing.catalog().get(requireNonNull(spec.table()));
            TableFeed was = were.stream()
                    .filter(feed -> feed.spec().isFor(spec.document(), spec.table()))
                    .findFirst()
                    .orElse(null);
            TableFeed feed = new TableFeed(was == null ? create(tx, after, spec, table) : was.id(), after, spec, table);
            Mapping mapping = mapping(feed);
            Source.rename(tx, feed.id(), feed.title());
            TableUse.declare(tx, USER, feed.id(), mapping.uses(feed.title()));
            if (was == null || !was.spec().equals(spec)) {
                Source.keep(tx, actor, List.of(feed.id()));
                readHeldAgain(tx, feed);
                intake.configure(writing, feed.id(), mapping, Policy.OnMatch.HOLD, Policy.OnWithdraw.DELETE);
            }
        }
        were.stream()
                .filter(feed -> after.feeds().stream()
                        .noneMatch(spec ->
                                spec.isFor(feed.spec().document(), feed.spec().table())))
                .forEach(feed -> end(writing, feed));
        if (!were.isEmpty() || !after.feeds().isEmpty()) {
            after.feedJob().request(tx);
        }
    }

    private static long create(Tx tx, Point point, FeedSpec spec, Table table) {
        long id = Source.create(tx, point.code(), point.name());
        PostedChanges.trace(tx, id);
        tx.update(
                        "insert into feed (company_id, id, point_id, document, table_id) values (:company, :id, :point, :document, :table)")
                .bind("id", id)
                .bind("point", point.id())
                .bind("document", spec.document())
                .bind("table", table.id())
                .execute();
        return id;
    }

    private static Mapping mapping(TableFeed feed) {
        return new Mapping(List.of(new Mapping.TableMap(
                "",
                feed.table().id(),
                false,
                Map.of(),
                List.of(),
                feed.spec().paths().stream()
                        .map(path -> new Mapping.FieldMap(
                                feed.table().field(path.target()).orElseThrow().slot(),
                                path.xpath(),
                                null,
                                Map.of(),
                                Source.LocalEdits.FREE))
                        .toList(),
                Set.of())));
    }

    /** A held record whose documents are no longer kept stays as it is. */
    private static void readHeldAgain(Tx tx, TableFeed feed) {
        Set<UUID> documents = new HashSet<>();
        Held.scan(tx, feed.id(), null, null, page -> {
            Map<Long, UUID> kept = FeedDeliveries.readByFeeds(
                    tx,
                    feed.point().id(),
                    page.stream().flatMap(row -> row.posted().posts().stream()).collect(toSet()));
            List<Held> rows = page.stream()
                    .filter(row -> kept.keySet().containsAll(row.posted().posts()))
                    .toList();
            rows.forEach(row -> row.posted().posts().forEach(number -> documents.add(kept.get(number))));
            HeldRows.remove(tx, rows.stream().map(Held::id).toList());
            FeedMarks.rewind(tx, feed.id(), rows.stream().map(Held::posted).toList());
        });
        FeedDeliveries.reopen(tx, feed.point(), List.copyOf(documents));
    }

    /** Its records stay. */
    private void end(Writing writing, TableFeed feed) {
        long held = Held.count(writing.tx(), feed.id());
        if (held > 0) {
            throw Refusal.conflict("%s has %s, which would be lost. Mend or dismiss what is held first."
                    .formatted(Text.capital(feed.title()), Text.count(held, "held record")));
        }
        FeedMarks.forget(writing.tx(), feed.id());
        intake.end(writing, feed.id(), Policy.OnWithdraw.KEEP);
        TableUse.declare(writing.tx(), USER, feed.id(), List.of());
    }
}
