package interco.connector;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import interco.access.Actor;
import interco.access.Audit;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.broker.Plugins;
import interco.broker.spi.Connector;
import interco.broker.spi.Parameter;
import interco.data.record.Source;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.net.GuardedClient;
import interco.secret.Vault;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates, changes, tests and removes connectors, and opens them for their syncs. */
public final class Connectors {
    private static final String KIND = "connector";
    private static final int MOST_REMEMBERED = 2000;

    /** What the syncs make of their connectors' changes. */
    public interface Users {
        List<String> names(Tx tx, long connector);

        void changed(Writing writing, long connector, boolean elsewhere);
    }

    private record Context(
            Map<String, String> values,
            GuardedClient http,
            ConcurrentMap<String, Object> memory,
            ClassLoader classes,
            Database database)
            implements Connector.Context {
        @Override
        public InetAddress resolve(String host, int port, boolean encrypted) throws IOException {
            return http.guard().resolve(host, port, encrypted)[0];
        }

        @Override
        public Instant now() {
            return database.now();
        }

        @Override
        public String toString() {
            return KIND;
        }
    }

    private final Database database;
    private final Writer writer;
    private final Plugins<Connector> kinds;
    private final Vault vault;
    private final GuardedClient client;
    private final ClassLoader classes;
    private final Users users;
    private final Cache<ConnectorSetup, ConcurrentMap<String, Object>> memories = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .expireAfterAccess(Duration.ofDays(1))
            .build();

    public Connectors(
            Database database,
            Writer writer,
            Plugins<Connector> kinds,
            Vault vault,
            GuardedClient client,
            ClassLoader classes,
            Users users) {
        this.database = database;
        this.writer = writer;
        this.kinds = kinds;
        this.vault = vault;
        this.client = client;
        this.classes = classes;
        this.users = users;
    }

    public Plugins<Connector> kinds() {
        return kinds;
    }

    private Connector kind(@Nullable String name) {
        return kinds.find(requireNonNullElse(name, ""))
                .orElseThrow(() -> Refusal.invalid(
                        "kind",
                        "The kind must be one of %s."
                                .formatted(kinds.all().stream()
                                        .map(Connector::name)
                                        .collect(joining(", ")))));
    }

    /** A secret that is left out stays, unless it would then be sent somewhere else. */
    private ConnectorSpec checked(
            Actor actor, String code, @Nullable ConnectorSetup before, ConnectorSpec given, boolean complete) {
        Connector connector = kind(given.kind());
        ConnectorSpec spec = given;
        if (before != null && before.secret() != null && !given.values().containsKey(Connector.SECRET)) {
            if (!before.kind().equals(connector.name())
                    || !ConnectorSpec.of(before.json()).address(connector).equals(given.address(connector))) {
                throw Refusal.invalid(Connector.SECRET, "The address has changed, so the secret must be given again.");
            }
            spec = given.with(
                    Connector.SECRET,
                    vault.open(actor.companyId(), before.secret()).orElse(""));
        }
        Faults faults = new Faults();
        ConnectorSpec checked =
                spec.checked(connector, client.of(actor.company().code()).guard(), complete, faults);
        faults.code("code", code);
        String name = faults.name("name", requireNonNullElse(given.name(), code));
        faults.refuseIfAny();
        return new ConnectorSpec(checked.kind(), name, checked.values());
    }

    /** It calls nothing, so a system that is away can be set up. */
    public Saved<ConnectorSetup> put(Actor actor, String code, ConnectorSpec given, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        ConnectorSetup before = database.in(actor.companyId(), tx -> ConnectorSetup.find(tx, code))
                .orElse(null);
        expected.check(before == null ? null : before.json());
        ConnectorSpec spec = checked(actor, code, before, given, true);
        ObjectNode json = spec.json(kind(spec.kind()));
        String secret = spec.values().get(Connector.SECRET);
        boolean newSecret = !Objects.equals(
                secret,
                before == null || before.secret() == null
                        ? null
                        : vault.open(actor.companyId(), before.secret()).orElse(""));
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            ConnectorSetup present = ConnectorSetup.find(tx, code).orElse(null);
            if (!Objects.equals(present, before)) {
                throw Refusal.conflict(
                        "Someone else has just changed this connector, so nothing was saved. Try again.");
            }
            if (before != null && !before.kind().equals(spec.kind())) {
                refuseIfUsed(tx, before, "become one of another kind");
            }
            ConnectorSetup saved = tx.query("""
                    insert into connector (company_id, code, spec, secret) values (:company, :code, :spec, :secret)
                    on conflict (company_id, code) do update set spec = excluded.spec, secret = excluded.secret
                    returning *""")
                    .bind("code", code)
                    .bind("spec", Json.write(json))
                    .bind(
                            "secret",
                            secret == null
                                    ? null
                                    : newSecret
                                            ? vault.seal(tx, secret)
                                            : requireNonNull(before).secret())
                    .mapTo(ConnectorSetup.class)
                    .one();
            if (before != null && (newSecret || !before.json().equals(saved.json()))) {
                Source.keep(
                        tx,
                        actor,
                        tx.query("select id from sync where company_id = :company and connector_id = :id")
                                .bind("id", saved.id())
                                .mapTo(Long.class)
                                .list());
            }
            Audit.change(tx, actor.caller(), KIND, saved.name(), before == null ? null : before.json(), saved.json());
            if (before != null && newSecret) {
                Audit.record(tx, actor.caller(), "Changed a secret", "The connector " + saved.name());
            }
            if (before != null && !saved.equals(before)) {
                users.changed(writing, saved.id(), !place(saved).equals(place(before)));
            }
            return new Saved<>(saved, before == null);
        });
    }

    private Map<String, String> place(ConnectorSetup connector) {
        Map<String, String> place = new HashMap<>(connector.values());
        kinds.find(connector.kind()).ifPresent(kind -> place.keySet().removeIf(kind::isSignIn));
        return place;
    }

    private void refuseIfUsed(Tx tx, ConnectorSetup connector, String wish) {
        List<String> using = users.names(tx, connector.id());
        if (!using.isEmpty()) {
            throw Refusal.conflict(
                    "%s can't %s while it has syncs: %s.".formatted(connector.name(), wish, Text.some(using)));
        }
    }

    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        database.run(actor.companyId(), tx -> {
            tx.lockSetup();
            ConnectorSetup connector = ConnectorSetup.get(tx, code);
            expected.check(connector.json());
            refuseIfUsed(tx, connector, "be removed");
            tx.update("delete from connector where company_id = :company and id = :id")
                    .bind("id", connector.id())
                    .execute();
            Audit.change(tx, actor.caller(), KIND, connector.name(), connector.json(), null);
        });
    }

    /** It signs in anew, whatever token is remembered. */
    public void test(Actor actor, String code) {
        actor.require(Permission.OPERATE);
        ConnectorSetup connector = database.in(actor.companyId(), tx -> ConnectorSetup.get(tx, code));
        memories.invalidate(connector);
        use(actor.company(), connector, open -> {
            open.test();
            return true;
        });
    }

    /** Tries what is not saved yet. Where a value that the system offers is missing, it returns the offers by parameter, and tests nothing else. */
    public Map<String, Map<String, String>> attempt(Actor actor, String code, ConnectorSpec given) {
        actor.require(Permission.CONNECT_SYSTEMS);
        ConnectorSpec spec = checked(
                actor,
                code,
                database.in(actor.companyId(), tx -> ConnectorSetup.find(tx, code))
                        .orElse(null),
                given,
                false);
        Connector connector = kind(spec.kind());
        return Unreachable.asRefusal(() -> {
            try (OpenConnector open = open(
                    actor.company(),
                    requireNonNull(spec.name()),
                    connector,
                    spec.values(),
                    new ConcurrentHashMap<>())) {
                Map<String, Map<String, String>> offers = new LinkedHashMap<>();
                connector.parameters().stream()
                        .filter(parameter -> parameter.type() == Parameter.Type.OFFERED
                                && !spec.values().containsKey(parameter.name()))
                        .forEach(parameter -> offers.put(
                                parameter.name(), open.any(connection -> connection.offers(parameter.name()))));
                if (offers.isEmpty()) {
                    open.test();
                }
                return offers;
            }
        });
    }

    /** For a form that has to carry a secret from one step to the next without showing it. */
    public String seal(Actor actor, String secret) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return database.in(actor.companyId(), tx -> vault.seal(tx, typedBy(actor) + secret));
    }

    /** Only for whoever has typed it. */
    public Optional<String> unseal(Actor actor, String sealed) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return Optional.of(sealed)
                .filter(text -> text.matches("[A-Za-z0-9+/]{40,}={0,2}") && text.length() % 4 == 0)
                .flatMap(text -> vault.open(actor.companyId(), text))
                .filter(text -> text.startsWith(typedBy(actor)))
                .map(text -> text.substring(typedBy(actor).length()));
    }

    private static String typedBy(Actor actor) {
        return "Typed by " + actor.caller().signature() + "\n";
    }

    /** For someone who waits: a failure is a refusal. */
    public <T> T use(Company company, ConnectorSetup connector, Function<OpenConnector, T> work) {
        return Unreachable.asRefusal(() -> {
            try (OpenConnector open = open(company, connector)) {
                return work.apply(open);
            }
        });
    }

    public OpenConnector open(Company company, ConnectorSetup setup) {
        Connector connector = kinds.find(setup.kind())
                .orElseThrow(() -> new Unreachable(
                        "The connector %s is not installed. Interco's operator must put its jar in the plug-in folder."
                                .formatted(Text.quote(setup.kind())),
                        Duration.ZERO));
        Map<String, String> values = new LinkedHashMap<>(setup.values());
        if (setup.secret() != null) {
            values.put(
                    Connector.SECRET,
                    vault.open(company.id(), setup.secret())
                            .orElseThrow(() -> new Unreachable(
                                    "The secret of %s was lost with the server's key. Enter it again."
                                            .formatted(setup.name()),
                                    Duration.ZERO)));
        }
        return open(company, setup.name(), connector, values, memories.get(setup, unseen -> new ConcurrentHashMap<>()));
    }

    private OpenConnector open(
            Company company,
            String name,
            Connector connector,
            Map<String, String> values,
            ConcurrentMap<String, Object> memory) {
        return new OpenConnector(
                name,
                connector,
                new Context(Collections.unmodifiableMap(values), client.of(company.code()), memory, classes, database));
    }
}
