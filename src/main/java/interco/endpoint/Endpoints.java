package interco.endpoint;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Saved;
import interco.data.log.ChangeLog;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.db.Database;
import interco.db.Tx;
import interco.delivery.AuditedUrl;
import interco.delivery.Push;
import interco.delivery.PushTarget;
import interco.delivery.PushTargets;
import interco.delivery.Pusher;
import interco.work.Workers;
import java.util.List;
import java.util.function.Consumer;

/** Creates, changes and removes endpoints. */
public final class Endpoints {
    private static final String KIND = "endpoint";

    private static final AuditedUrl AUDITED = new AuditedUrl("url");

    private final Database database;
    private final PushTargets targets;

    public Endpoints(Database database, PushTargets targets) {
        this.database = database;
        this.targets = targets;
    }

    public static void register(Workers workers, Pusher pusher) {
        pusher.register(workers, KIND, new Pusher.Supply() {
            @Override
            public boolean next(Tx tx, long id, Consumer<List<Push.Content>> pushes) {
                return new EndpointStep(tx, Endpoint.byId(tx, id), pushes).next();
            }

            @Override
            public List<Push.Content> catchUp(Tx tx, long id, Push old) {
                Endpoint endpoint = Endpoint.byId(tx, id);
                return EndpointStep.calls(tx, endpoint, new CatchUpEvents(tx, endpoint).to(old));
            }
        });
    }

    /** A new one is sent what changes from now on. A paused one calls nothing, so its address is judged when it is resumed. */
    public Saved<Endpoint> put(Actor actor, String code, EndpointSpec given, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Faults faults = new Faults();
        if (!Boolean.TRUE.equals(given.paused()) && given.url() != null) {
            targets.checkUrl(faults, "url", given.url());
        }
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Endpoint before = Endpoint.find(tx, code).orElse(null);
            expected.check(before == null ? null : before.spec());
            EndpointSpec spec = given.checked(code, Catalog.of(tx), faults);
            String url = requireNonNull(spec.url());
            boolean paused = requireNonNull(spec.paused());
            PushTarget target = before == null
                    ? targets.create(tx, KIND, url, paused)
                    : PushTargets.change(tx, before.id(), url, paused);
            Endpoint endpoint = tx.query("""
                    insert into endpoint (company_id, id, code, spec, log_position) values (:company, :id, :code, cast(:spec as jsonb), :head)
                    on conflict (company_id, id) do update set spec = excluded.spec
                    returning *""")
                    .bind("id", target.id())
                    .bind("code", code)
                    .bind("spec", Json.write(spec))
                    .bind("head", ChangeLog.head(tx))
                    .mapTo(Endpoint.class)
                    .one();
            TableUse.declare(
                    tx,
                    KIND,
                    endpoint.id(),
                    endpoint.tables(tx).stream()
                            .map(table -> new TableUse(
                                    table.id(),
                                    "the endpoint " + endpoint.name(),
                                    spec.filterOf(table.code()).keySet().stream()
                                            .map(field -> table.field(field)
                                                    .orElseThrow()
                                                    .slot())
                                            .toList(),
                                    false,
                                    null))
                            .toList());
            target.job()
                    .watch(tx, endpoint.tables(tx).stream().map(Table::signal).toList());
            target.job().request(tx);
            EndpointSpec earlier = before == null ? null : before.spec();
            Audit.change(tx, actor.caller(), KIND, endpoint.name(), AUDITED.of(earlier), AUDITED.of(spec, earlier));
            return new Saved<>(endpoint, before == null);
        });
    }

    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        database.run(actor.companyId(), tx -> {
            tx.lockSetup();
            Endpoint endpoint = Endpoint.get(tx, code);
            expected.check(endpoint.spec());
            TableUse.declare(tx, KIND, endpoint.id(), List.of());
            PushTargets.remove(tx, endpoint.id());
            Audit.change(tx, actor.caller(), KIND, endpoint.name(), AUDITED.of(endpoint.spec()), null);
        });
    }

    /** Has every current record sent, each table after those that it refers to. */
    public void sendAll(Actor actor, String code, Expected expected) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), tx -> {
            Endpoint endpoint = Endpoint.get(tx, code);
            expected.check(endpoint.spec());
            EndpointStep.startLoad(tx, endpoint);
            Audit.record(
                    tx,
                    actor.caller(),
                    "Sent all current records",
                    endpoint.named().name());
        });
    }
}
