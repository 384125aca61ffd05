package interco.cli;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Caller;
import interco.access.Companies;
import interco.base.Expected;
import interco.broker.spi.Connector;
import interco.connector.ConnectorSetup;
import interco.connector.ConnectorSpec;
import interco.data.table.FieldType;
import interco.data.table.TableSpec;
import interco.db.DatabaseUrl;
import interco.feature.Features;
import interco.net.Opening;
import interco.net.Range;
import interco.publish.TopicSpec;
import interco.subscribe.SubscriptionSpec;
import interco.sync.state.SyncSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Two invented ERPs for the demo, as databases on a server of their own. Contoso's vendors are read from one and published, and Fabrikam
 * writes them into the other.
 */
public final class DemoErps implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DemoErps.class);
    private static final Duration BETWEEN_CHANGES = Duration.ofSeconds(30);
    private static final String CONNECTOR = "erp";
    private static final String LAST_STEP = "Suppliers into the ERP";

    private final DatabaseUrl server;
    private final ScheduledExecutorService clerk = Executors.newSingleThreadScheduledExecutor();

    public DemoErps(DatabaseUrl server) {
        this.server = server;
    }

    private int port() {
        return server.servers().get(0).getPort();
    }

    /** That one port, for the two companies alone. */
    List<Opening> openings() {
        return Stream.of("contoso", "fabrikam")
                .map(company -> new Opening(company, Range.parse("127.0.0.1/32").orElseThrow(), port()))
                .toList();
    }

    private Jdbi erp(String company) {
        return Jdbi.create(
                new DatabaseUrl(
                        "jdbc:postgresql://127.0.0.1:%d/%s_erp".formatted(port(), company),
                        server.user(),
                        server.password())::connect);
    }

    private void create(String company, String tables) {
        Jdbi.create(server::connect).useHandle(sql -> {
            if (sql.createQuery("select 1 from pg_database where datname = :name")
                    .bind("name", company + "_erp")
                    .mapTo(Integer.class)
                    .list()
                    .isEmpty()) {
                sql.execute("create database " + company + "_erp");
            }
        });
        erp(company).useHandle(sql -> sql.createScript(tables).execute());
    }

    /** The server's port is another at each start, so the connectors are told each time. */
    public DemoErps connect(Features features) {
        create("contoso", """
                create table if not exists vendors (no varchar(20) primary key, name varchar(100) not null, city varchar(30), phone_no varchar(30));
                insert into vendors values
                    ('V100', 'Alpine Timber', 'Innsbruck', '+43 512 555 010'), ('V110', 'Baltic Fittings', 'Gdańsk', '+48 58 555 0110'),
                    ('V120', 'Coastal Glass', 'Porto', '+351 22 555 0120'), ('V130', 'Delta Fabrics', 'Ghent', '+32 9 555 01 30'),
                    ('V140', 'Ebro Metal and Surface Treatment Cooperative', 'Zaragoza', '+34 976 555 014')
                on conflict do nothing""");
        create("fabrikam", """
                create table if not exists suppliers (
                    supplier_no varchar(20) primary key, supplier_name varchar(30), town varchar(30), telephone varchar(30), blocked boolean not null default false)""");
        Companies companies = features.core.companies();
        if (Stream.of("contoso", "fabrikam")
                .anyMatch(code -> companies.byCode(code).isEmpty())) {
            return this;
        }
        Actor contoso = companies.enter(new Caller.OperatorToken(), "contoso");
        Actor fabrikam = companies.enter(new Caller.OperatorToken(), "fabrikam");
        boolean setUp = features.core.database().in(fabrikam.companyId(), tx -> Audit.mentions(tx, LAST_STEP));
        for (Actor company : List.of(contoso, fabrikam)) {
            String database = company.company().code() + "_erp";
            Optional<ConnectorSetup> present =
                    features.core.database().in(company.companyId(), tx -> ConnectorSetup.find(tx, CONNECTOR));
            if (!setUp
                    || present.filter(own -> database.equals(own.values().get("database"))
                                    && "127.0.0.1".equals(own.values().get("host")))
                            .isPresent()) {
                features.syncing.connectors.put(
                        company,
                        CONNECTOR,
                        new ConnectorSpec(
                                "sql",
                                company.company().name() + "'s ERP",
                                Map.of(
                                        "dialect",
                                        "postgresql",
                                        "host",
                                        "127.0.0.1",
                                        "port",
                                        Integer.toString(port()),
                                        "database",
                                        database,
                                        "user",
                                        requireNonNull(server.user()),
                                        Connector.SECRET,
                                        requireNonNull(server.password()),
                                        "tls",
                                        "off")),
                        Expected.ANY);
            }
        }
        if (!setUp) {
            share(features, contoso, fabrikam);
        }
        return this;
    }

    private static void share(Features features, Actor contoso, Actor fabrikam) {
        TableSpec vendor = new TableSpec(
                "Vendor",
                List.of("no"),
                Stream.of("no:No.", "name:Name", "city:City", "phone_no:Phone No.")
                        .map(pair -> pair.split(":"))
                        .map(pair -> TableSpec.FieldSpec.of(pair[0], pair[1], FieldType.TEXT))
                        .toList());
        features.records.tables.put(contoso, "vendor", vendor, Expected.ANY, false);
        features.syncing.syncs.put(
                contoso,
                "vendors",
                sync("Vendors from the ERP", "vendors", SyncSpec.Direction.READ, null),
                Expected.ANY);
        features.publishing.topics.put(
                contoso,
                "vendors",
                new TopicSpec(
                        "Vendors", null, null, null, null, List.of(new TopicSpec.Part("vendor", null, null, null))),
                Expected.ANY);
        features.subscribing.subscriptions.put(
                fabrikam,
                "contoso-vendors",
                SubscriptionSpec.of(
                        features.links.parties.link(fabrikam, "contoso").code(), "vendors"),
                Expected.ANY);
        features.syncing.syncs.put(
                fabrikam,
                "suppliers",
                sync(
                        LAST_STEP,
                        "suppliers",
                        SyncSpec.Direction.WRITE,
                        List.of(
                                SyncSpec.FieldSpec.of("no", "supplier_no"),
                                SyncSpec.FieldSpec.of("name", "supplier_name"),
                                SyncSpec.FieldSpec.of("city", "town"),
                                SyncSpec.FieldSpec.of("phone_no", "telephone"))),
                Expected.ANY);
    }

    private static SyncSpec sync(
            String name, String entity, SyncSpec.Direction direction, @Nullable List<SyncSpec.FieldSpec> fields) {
        return new SyncSpec(
                name,
                CONNECTOR,
                entity,
                "vendor",
                direction,
                null,
                "PT10S",
                null,
                fields,
                SyncSpec.OnMatch.ADOPT,
                null,
                null,
                null,
                null,
                null,
                direction.writes() ? "PT1M" : null);
    }

    /** As someone at Contoso would, in their ERP. */
    public void change() {
        erp("contoso")
                .useHandle(
                        sql -> sql.execute(
                                "update vendors set phone_no = '+43 512 555 ' || lpad(cast((cast(right(phone_no, 3) as integer) + 1) % 1000 as text), 3, '0') where no = 'V100'"));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
    void keepChanging() {
        System.out.println(
                "In Contoso's invented ERP, the phone number of vendor V100 changes twice a minute. Follow it into Fabrikam's ERP under Syncs, or on the map.");
        clerk.scheduleWithFixedDelay(
                () -> {
                    try {
                        change();
                    } catch (RuntimeException e) {
                        LOG.warn("The demo's ERP could not be changed: {}", e.getMessage());
                    }
                },
                BETWEEN_CHANGES.toSeconds(),
                BETWEEN_CHANGES.toSeconds(),
                TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        clerk.shutdownNow();
    }
}
