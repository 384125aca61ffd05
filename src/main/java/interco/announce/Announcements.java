package interco.announce;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Text;
import interco.data.log.ChangeLog;
import interco.data.record.Records;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.document.Point;
import interco.document.Points;
import interco.noun.AnnounceSpec;
import interco.work.Next;
import interco.work.Workers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps announcements in step with their connection points' set-up, and has all records sent. */
public final class Announcements implements Points.Follower {
    private final Database database;

    public Announcements(Database database) {
        this.database = database;
    }

    public void register(Workers workers) {
        workers.handle(
                Announcement.KIND,
                (company, id) -> database.in(
                                company,
                                tx -> AnnounceStep.of(tx, id)
                                        .map(AnnounceStep::next)
                                        .orElse(false))
                        ? Next.AGAIN
                        : Next.DONE);
    }

    /** A new one announces what changes from now on. */
    @Override
    public void follow(Writing writing, Actor actor, @Nullable Point before, Point after) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Tx tx = writing.tx();
        List<Announcement> were = before == null ? List.of() : Announcement.of(tx, before);
        for (Announcement was : were) {
            if (after.announces().stream()
                    .noneMatch(
                            spec -> spec.isFor(was.spec().document(), was.spec().table()))) {
                tx.update("delete from announcement where company_id = :company and id = :id")
                        .bind("id", was.id())
                        .execute();
                TableUse.declare(tx, Announcement.KIND, was.id(), List.of());
                was.job().watch(tx, List.of());
            }
        }
        for (AnnounceSpec spec : after.announces()) {
            if (were.stream().noneMatch(was -> was.spec().isFor(spec.document(), spec.table()))) {
                tx.update(
                                "insert into announcement (company_id, point_id, document, table_id, log_position) values (:company, :point, :document, :table, :head)")
                        .bind("point", after.id())
                        .bind("document", spec.document())
                        .bind(
                                "table",
                                writing.catalog()
                                        .get(requireNonNull(spec.table()))
                                        .id())
                        .bind("head", ChangeLog.head(tx))
                        .execute();
            }
        }
        for (Announcement one : after.announces().isEmpty() ? List.<Announcement>of() : Announcement.of(tx, after)) {
            List<String> shown = one.spec().paths().stream()
                    .map(path -> requireNonNull(path.source()))
                    .toList();
            Set<String> filtered = requireNonNullElse(one.spec().filter(), Map.<String, String>of())
                    .keySet();
            TableUse.declare(
                    tx,
                    Announcement.KIND,
                    one.id(),
                    List.of(new TableUse(
                            one.table().id(),
                            one.title(),
                            slots(one.table(), Stream.concat(shown.stream(), filtered.stream())),
                            false,
                            slots(one.table(), shown.stream()))));
            one.job().watch(tx, List.of(one.table().signal()));
        }
    }

    private static List<Integer> slots(Table table, Stream<String> codes) {
        return codes.distinct()
                .map(code -> table.field(code).orElseThrow().slot())
                .toList();
    }

    /** Has a document sent for every current record that passes the filter. */
    public void sendAll(Actor actor, String id) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), tx -> {
            Announcement announcement = Announcement.get(tx, id);
            tx.update("update announcement set load_after = :first where company_id = :company and id = :id")
                    .bind("first", Records.FIRST_ID)
                    .bind("id", announcement.id())
                    .execute();
            announcement.job().request(tx);
            Audit.record(tx, actor.caller(), "Sent all current records", Text.capital(announcement.title()));
        });
    }
}
