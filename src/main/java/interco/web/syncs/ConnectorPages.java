package interco.web.syncs;

import static java.util.stream.Collectors.joining;

import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Refusal;
import interco.broker.spi.Connector;
import interco.broker.spi.Parameter;
import interco.connector.ConnectorSetup;
import interco.connector.ConnectorSpec;
import interco.connector.Connectors;
import interco.db.Tx;
import interco.sync.state.Sync;
import interco.sync.state.SyncStatus;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The connectors: their list, their form, and each one's page. */
public final class ConnectorPages {
    /** The names of the inputs for a kind's parameters start with this. */
    public static final String VALUE = "p.";

    private static final String TYPED = "typed";

    public record Line(ConnectorSetup connector, String kind, List<SyncStatus> syncs) {}

    public record Detail(Line line, List<Option> facts) {}

    /** The kind is null until it is chosen. The offers are by parameter. */
    public record Editor(
            @Nullable ConnectorSetup connector,
            List<Connector> kinds,
            @Nullable Connector kind,
            Map<String, Map<String, String>> offers,
            boolean works) {
        public List<Option> options(Map<String, String> labels) {
            return Option.all(labels.entrySet(), Map.Entry::getKey, Map.Entry::getValue);
        }

        /** The choice that decides whether a parameter applies, and the values for which it does. */
        public @Nullable String condition(Parameter parameter) {
            return parameter.onlyIf() == null ? null : VALUE + parameter.onlyIf();
        }
    }

    private final Connectors connectors;

    public ConnectorPages(Connectors connectors) {
        this.connectors = connectors;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        String one = "/connectors/{code}";
        site.get(
                "/connectors",
                visit -> visit.show(
                        "connectors/list.jte",
                        visit.read(tx -> ConnectorSetup.all(tx).stream()
                                .map(connector -> line(tx, connector))
                                .toList())));
        connecting.get("/connectors/new", visit -> edit(visit, null, Map.of(), false));
        connecting.post("/connectors/new", visit -> submit(visit, null));
        site.get(one + "/view", this::show);
        connecting.get(one + "/edit", visit -> {
            ConnectorSetup connector = connector(visit);
            Form form = visit.form()
                    .set("kind", connector.kind())
                    .set("name", connector.name())
                    .set("tag", Expected.tagOf(connector.json()));
            Map<String, String> values = connector.values();
            for (Parameter parameter : connectors.kinds().get(connector.kind()).parameters()) {
                form.set(
                        VALUE + parameter.name(),
                        parameter.type() != Parameter.Type.PAIRS
                                ? values.get(parameter.name())
                                : pairs(parameter, values));
            }
            edit(visit, connector, Map.of(), false);
        });
        connecting.post(one + "/edit", visit -> submit(visit, connector(visit)));
        site.needing(Permission.OPERATE)
                .post(
                        one + "/test",
                        visit -> visit.attempt(
                                () -> {
                                    connectors.test(visit.actor(), visit.path("code"));
                                    visit.done(path(visit.path("code")), "It works.");
                                },
                                () -> show(visit)));
        connecting.post(
                one + "/delete",
                visit -> visit.attempt(
                        () -> {
                            connectors.delete(visit.actor(), visit.path("code"), Expected.ANY);
                            visit.done("/connectors", "The connector is removed, and its secret with it.");
                        },
                        () -> show(visit)));
    }

    public static String path(String code) {
        return "/connectors/" + code + "/view";
    }

    private static ConnectorSetup connector(Visit visit) {
        return visit.read(tx -> ConnectorSetup.get(tx, visit.path("code")));
    }

    private Line line(Tx tx, ConnectorSetup connector) {
        return new Line(
                connector,
                connectors.kinds().find(connector.kind()).map(Connector::label).orElse(connector.kind()),
                Sync.of(tx, connector.id()).stream()
                        .map(sync -> SyncStatus.of(tx, sync))
                        .toList());
    }

    private static String pairs(Parameter parameter, Map<String, String> values) {
        String start = parameter.name() + ".";
        return values.entrySet().stream()
                .filter(pair -> pair.getKey().startsWith(start))
                .map(pair -> pair.getKey().substring(start.length()) + "=" + pair.getValue())
                .collect(joining("\n"));
    }

    private void show(Visit visit) {
        ConnectorSetup connector = connector(visit);
        Map<String, String> values = connector.values();
        List<Option> facts =
                connectors
                        .kinds()
                        .find(connector.kind())
                        .filter(kind -> visit.actor().can(Permission.CONNECT_SYSTEMS))
                        .stream()
                        .flatMap(kind -> kind.parameters().stream())
                        .map(parameter -> Option.of(
                                parameter.type() == Parameter.Type.PAIRS
                                        ? pairs(parameter, values)
                                        : parameter.type() == Parameter.Type.SECRET
                                                ? connector.secret() == null ? "" : "Kept encrypted"
                                                : parameter
                                                        .options()
                                                        .getOrDefault(
                                                                values.getOrDefault(parameter.name(), ""),
                                                                values.getOrDefault(parameter.name(), "")),
                                parameter.label()))
                        .filter(fact -> !fact.value().isEmpty())
                        .toList();
        visit.show("connectors/show.jte", new Detail(visit.read(tx -> line(tx, connector)), facts));
    }

    private void edit(
            Visit visit, @Nullable ConnectorSetup connector, Map<String, Map<String, String>> offers, boolean works) {
        Form form = visit.form();
        Connector kind = connectors.kinds().find(form.get("kind")).orElse(null);
        if (kind != null && !form.has("name")) {
            form.set("name", kind.label());
        }
        Stream.ofNullable(kind)
                .flatMap(chosen -> chosen.parameters().stream())
                .filter(parameter -> !form.has(VALUE + parameter.name()))
                .forEach(parameter -> form.set(VALUE + parameter.name(), parameter.fallback()));
        visit.show(
                "connectors/edit.jte", new Editor(connector, connectors.kinds().all(), kind, offers, works));
    }

    /** A secret that was typed is carried on sealed, since no page ever has it. */
    private ConnectorSpec spec(Visit visit, Connector kind) {
        Form form = visit.form();
        Map<String, String> values = new HashMap<>();
        for (Parameter parameter : kind.parameters()) {
            String input = VALUE + parameter.name();
            if (parameter.type() == Parameter.Type.PAIRS) {
                form.get(input)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .map(line -> line.split("=", 2))
                        .forEach(pair -> {
                            if (pair.length < 2) {
                                throw Refusal.invalid(
                                        parameter.name(),
                                        "Each line of %s is a name, an equals sign and a value."
                                                .formatted(parameter.label()));
                            }
                            values.put(parameter.name() + "." + pair[0].strip(), pair[1]);
                        });
            } else if (parameter.type() != Parameter.Type.SECRET) {
                values.put(parameter.name(), form.get(input));
            } else if (!form.get(input).isEmpty()) {
                values.put(parameter.name(), form.get(input));
                form.set(TYPED, connectors.seal(visit.actor(), form.get(input))).set(input, null);
            } else {
                connectors
                        .unseal(visit.actor(), form.get(TYPED))
                        .ifPresent(secret -> values.put(parameter.name(), secret));
            }
        }
        return new ConnectorSpec(kind.name(), form.get("name"), values);
    }

    private void submit(Visit visit, @Nullable ConnectorSetup connector) {
        Form form = visit.form();
        visit.attempt(
                () -> {
                    ConnectorSpec spec = spec(visit, connectors.kinds().get(form.get("kind")));
                    String code = connector != null
                            ? connector.code()
                            : form.given("code") != null
                                    ? form.get("code").strip()
                                    : Codes.forNew(
                                            form.get("name"),
                                            visit.read(ConnectorSetup::all),
                                            ConnectorSetup::code,
                                            ConnectorSetup::name);
                    Map<String, Map<String, String>> offers =
                            form.has("step", "untested") ? Map.of() : connectors.attempt(visit.actor(), code, spec);
                    if (!offers.isEmpty() || form.has("step", "test")) {
                        edit(visit, connector, offers, offers.isEmpty());
                        return;
                    }
                    connectors.put(visit.actor(), code, spec, connector == null ? Expected.ABSENT : form.expected());
                    visit.done(
                            connector == null && !form.has("step", "untested") ? SyncWizard.path(code) : path(code),
                            form.has("step", "untested")
                                    ? "The connector is saved."
                                    : "The connector works, and is saved.");
                },
                () -> {
                    form.relocate(name -> Set.of("name", "kind", "code").contains(name) ? name : VALUE + name);
                    edit(visit, connector, Map.of(), false);
                });
    }
}
