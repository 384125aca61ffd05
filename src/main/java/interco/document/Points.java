package interco.document;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Caller;
import interco.access.Companies;
import interco.access.Permission;
import interco.access.Role;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.GroupCommit;
import interco.db.Tx;
import interco.delivery.AuditedUrl;
import interco.delivery.PushTargets;
import interco.party.Party;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Creates, changes and removes connection points, and sees to their tokens. */
public final class Points {
    private static final String NOUN = "connection point";
    private static final String TOKEN_PREFIX = "icm_";

    private static final AuditedUrl AUDITED = new AuditedUrl("pushUrl");

    private record Key(String point, String hash) {}

    /** What keeps a point's feeds or its announcements in step with its set-up. A point that is being removed has none. */
    public interface Follower {
        void follow(Writing writing, Actor actor, @Nullable Point before, Point after);
    }

    private final Database database;
    private final Writer writer;
    private final List<Follower> followers;
    private final GroupCommit<Key, Boolean> keys;
    private final Companies companies;
    private final PushTargets targets;

    public Points(
            Database database, Writer writer, Companies companies, PushTargets targets, List<Follower> followers) {
        this.writer = writer;
        this.followers = followers;
        this.database = database;
        keys = new GroupCommit<>(database, (tx, given) -> {
            List<Key> good = tx.query(
                            "select code as point, token_hash as hash from connection_point where company_id = :company and token_hash is not null")
                    .mapTo(Key.class)
                    .list();
            return given.stream().map(good::contains).toList();
        });
        this.companies = companies;
        this.targets = targets;
    }

    /** A point, with what has just been made for it and is never shown again: its token, and the secret of its pushes. */
    public record Issued(Point point, Map<String, String> secrets) {}

    /** Flows are not checked against it: a document that it no longer declares fails, and says so. */
    public Saved<Issued> put(Actor actor, String code, PointSpec given, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Faults faults = new Faults();
        if (given.pushUrl() != null) {
            targets.checkUrl(faults, "pushUrl", given.pushUrl());
        }
        PointSpec plain = given.checked(code, faults);
        faults.refuseIfAny();
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            PointSpec spec = plain.withCheckedTables(writing.catalog());
            Point before = Point.find(tx, code).orElse(null);
            expected.check(before == null ? null : before.spec());
            if (before != null && !Objects.equals(before.spec().party(), spec.party())) {
                throw Refusal.conflict(
                        "The party of a connection point can't change. Remove the point, or choose another code.");
            }
            Map<String, String> secrets = new TreeMap<>();
            Point point = tx.query("""
                    insert into connection_point (company_id, code, logical_id, spec, party_id, target_id)
                    values (:company, :code, :logicalId, cast(:spec as jsonb), :party, :target)
                    on conflict (company_id, code) do update set spec = excluded.spec, target_id = excluded.target_id
                    returning *""")
                    .bind("code", code)
                    .bind(
                            "logicalId",
                            "lid://interco.%s.%s".formatted(actor.company().code(), code))
                    .bind("spec", Json.write(spec))
                    .bind("party", party(tx, code, spec))
                    .bind("target", target(tx, before, spec.pushUrl(), secrets))
                    .mapTo(Point.class)
                    .one();
            if (before == null && !point.isNetwork()) {
                secrets.put("token", newToken(tx, point));
            }
            if (point.isNetwork()) {
                point.job().orElseThrow().watch(tx, List.of(Party.SIGNAL));
            }
            if (before != null && !before.feeds().equals(point.feeds())) {
                FeedDeliveries.reassign(tx, point);
            }
            followers.forEach(follower -> follower.follow(writing, actor, before, point));
            point.job().ifPresent(job -> job.request(tx));
            PointSpec earlier = before == null ? null : before.spec();
            Audit.change(tx, actor.caller(), NOUN, point.name(), AUDITED.of(earlier), AUDITED.of(spec, earlier));
            return new Saved<>(new Issued(point, secrets), before == null);
        });
    }

    private static @Nullable Long party(Tx tx, String code, PointSpec spec) {
        if (spec.party() == null) {
            return null;
        }
        Party party = Party.find(tx, spec.party())
                .orElseThrow(() -> Refusal.invalid(
                        "party", "There is no party %s.".formatted(Text.quote(requireNonNull(spec.party())))));
        Point.all(tx).stream()
                .filter(other -> Objects.equals(other.partyId(), party.id())
                        && !other.code().equals(code))
                .findFirst()
                .ifPresent(other -> {
                    throw Refusal.conflict(
                            "%s has a network connection point already: %s.".formatted(party.name(), other.name()));
                });
        return party.id();
    }

    private @Nullable Long target(Tx tx, @Nullable Point before, @Nullable String url, Map<String, String> secrets) {
        Long id = before == null ? null : before.targetId();
        if (id != null && url != null) {
            return PushTargets.change(tx, id, url, false).id();
        }
        if (id != null) {
            PushTargets.remove(tx, id);
            tx.update(
                            "update document_delivery set pushed = false where company_id = :company and point_id = :point and state = 'pending'")
                    .bind("point", requireNonNull(before).id())
                    .execute();
        }
        if (url == null) {
            return null;
        }
        long created = targets.create(tx, Mailboxes.PUSH_KIND, url, false).id();
        secrets.put("secret", targets.secret(tx, created));
        return created;
    }

    private static String newToken(Tx tx, Point point) {
        String token = TOKEN_PREFIX + Ids.secret();
        tx.update("update connection_point set token_hash = :hash where company_id = :company and id = :id")
                .bind("hash", Ids.hash(token))
                .bind("id", point.id())
                .execute();
        return token;
    }

    /** The old token stops working at once. */
    public String replaceToken(Actor actor, String code) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return database.in(actor.companyId(), tx -> {
            Point point = Mailboxes.application(tx, code);
            Audit.record(tx, actor.caller(), "Replaced a connection point's token", point.name());
            return newToken(tx, point);
        });
    }

    /** The application, if this is the token of that very point. */
    public Optional<Actor> authenticate(String companyCode, String code, String token) {
        return Optional.of(companyCode)
                .filter(unused -> token.startsWith(TOKEN_PREFIX))
                .flatMap(companies::byCode)
                .filter(company -> keys.submit(company.id(), new Key(code, Ids.hash(token))))
                .map(company -> new Actor(
                        new Caller.Token(company.id(), null, "of " + code, Role.EDITOR), company, Role.EDITOR));
    }

    /** Documents that wait for it fail, which needs {@code discard}; they can then be resubmitted elsewhere. */
    public void delete(Actor actor, String code, Expected expected, boolean discard) {
        actor.require(Permission.CONNECT_SYSTEMS);
        writer.run(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            Point point = Point.get(tx, code);
            expected.check(point.spec());
            List<String> flows = Flow.all(tx).stream()
                    .filter(flow -> flow.from().equals(code) || flow.to().contains(code))
                    .map(flow -> "the flow " + flow.name())
                    .toList();
            if (!flows.isEmpty()) {
                throw Refusal.conflict(
                        "%s can't be removed. It is used by %s.".formatted(point.name(), Text.some(flows)));
            }
            if (point.targetId() != null) {
                PushTargets.remove(tx, point.targetId());
            }
            point.job().ifPresent(job -> job.watch(tx, List.of()));
            tx.update("delete from connection_point where company_id = :company and id = :id")
                    .bind("id", point.id())
                    .execute();
            List<UUID> waiting = DocumentDelivery.onTheirWay(tx, point);
            if (!waiting.isEmpty() && !discard) {
                throw Refusal.conflict("%s has %s waiting. Pass ?discard=true to let them fail."
                        .formatted(point.name(), Text.count(waiting.size(), "document")));
            }
            DocumentDelivery.fail(
                    tx, point, waiting, "%s was removed before it took the document.".formatted(point.name()));
            Point bare = new Point(
                    point.id(),
                    code,
                    point.logicalId(),
                    point.spec().withTables(List.of(), List.of()),
                    point.partyId(),
                    null);
            followers.forEach(follower -> follower.follow(writing, actor, point, bare));
            Audit.change(tx, actor.caller(), NOUN, point.name(), AUDITED.of(point.spec()), null);
        });
    }
}
