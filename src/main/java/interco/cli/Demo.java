package interco.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.access.Account;
import interco.access.Accounts;
import interco.access.Actor;
import interco.access.Audit;
import interco.access.Caller;
import interco.access.Companies;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Ids;
import interco.data.log.Author;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.write.Draft;
import interco.data.write.Edits;
import interco.endpoint.EndpointSpec;
import interco.feature.Features;
import interco.intake.mapping.MappingSpec;
import interco.publish.TopicSpec;
import interco.source.WebhookSource;
import interco.source.format.Auth;
import interco.source.format.SourceSpec;
import interco.subscribe.SubscriptionSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An invented group of four companies, set up through the same operations as a real one. Every step is safe to repeat. */
public final class Demo {
    public static final String EMAIL = "demo@example.com";

    private static final String LAST_STEP = "contoso-customers";

    private final Features features;
    private Caller caller = new Caller.OperatorToken();

    public Demo(Features features) {
        this.features = features;
    }

    /** Sets the group up unless that has been done, and returns the login. Its password is new at each start. */
    public String prepare() {
        String password = Ids.secret().substring(0, 15).replaceAll("(.{5})(?=.)", "$1-");
        Account account =
                features.access.accounts.ensure(Accounts.Applicant.of("Demo operator", EMAIL, password), true);
        features.access.accounts.setPassword(account, password);
        caller = new Caller.Person(account);
        if (!isSetUp()) {
            setUp();
        }
        return "Sign in to the demo, whose companies and data are invented, as %s with the password %s"
                .formatted(EMAIL, password);
    }

    /** The audit trail remembers the last step even if someone has undone it since. */
    private boolean isSetUp() {
        return features.core
                .companies()
                .byCode("northwind")
                .map(company -> features.core.database().in(company.id(), tx -> Audit.mentions(tx, LAST_STEP)))
                .orElse(false);
    }

    private void setUp() {
        Actor contoso = company("Contoso", "gl-account", "country", "customer", "unit-of-measure", "item");
        Actor fabrikam = company("Fabrikam", "unit-of-measure", "item");
        Actor northwind = company("Northwind", "resource", "customer");
        Actor proseware = company("ProseWare", "item");
        fill(features, contoso, "gl-account", "accounts");
        fill(features, contoso, "country", "countries");
        fill(features, contoso, "customer", "contoso-customers");
        fill(features, fabrikam, "unit-of-measure", "units");
        fill(features, contoso, "unit-of-measure", "units");
        fill(features, fabrikam, "item", "fabrikam-items");
        fill(features, proseware, "item", "proseware-items");
        fill(features, northwind, "resource", "resources");
        fill(features, northwind, "customer", "northwind-customers");

        share(contoso, "Chart of accounts", 50, whole("gl-account"), fabrikam, northwind, proseware);
        share(contoso, "Countries", null, whole("country"), fabrikam, northwind, proseware);
        share(fabrikam, "Items", null, whole("item"), proseware);
        share(proseware, "Catalogue", null, whole("item"), northwind, contoso);
        share(northwind, "Resources", null, whole("resource"), proseware, fabrikam);

        webhooks(fabrikam, contoso);
        DemoDocuments.setUp(features, northwind, fabrikam);
        DemoControl.setUp(features, contoso, northwind);
        DemoLists.setUp(features, contoso);

        // Northwind has customers under numbers of its own, so some of the group's wait there for a decision.
        List<String> fields =
                List.of("no", "name", "city", "country_region_code", "vat_registration_no", "credit_limit_lcy");
        features.publishing.topics.put(
                contoso,
                "customers",
                new TopicSpec(
                        "Customers",
                        null,
                        null,
                        null,
                        null,
                        List.of(new TopicSpec.Part(
                                "customer",
                                fields,
                                null,
                                Map.of("northwind", Map.of("country_region_code", "DE|AT"))))),
                Expected.ANY);
        List<MappingSpec.FieldRule> rules = fields.stream()
                .map(field -> new MappingSpec.FieldRule(
                        field,
                        field,
                        null,
                        null,
                        field.equals("credit_limit_lcy") ? Source.LocalEdits.OVERRIDE : null,
                        null))
                .toList();
        features.subscribing.subscriptions.put(
                northwind,
                LAST_STEP,
                new SubscriptionSpec(
                        "contoso",
                        "customers",
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        List.of(new MappingSpec("customer", null, null, List.of("vat_registration_no"), rules, null))),
                Expected.ANY);
    }

    /** The endpoint is paused, and its address is none that exists, so the demo calls nothing. */
    private void webhooks(Actor fabrikam, Actor contoso) {
        String secret = Ids.secret();
        WebhookSource shop = features.sources
                .sources
                .put(
                        fabrikam,
                        "web-shop",
                        new SourceSpec(
                                "Web shop",
                                "item",
                                null,
                                Auth.BEARER,
                                secret,
                                "/data",
                                null,
                                "/id",
                                List.of(
                                        new MappingSpec.FieldRule("no", "/sku", null, null, null, null),
                                        new MappingSpec.FieldRule("unit_price", "/price/net", null, null, null, null)),
                                null,
                                null,
                                null,
                                null,
                                null),
                        Expected.ANY)
                .value();
        for (String event : List.of(
                "\"product.updated\", \"data\": {\"id\": 1, \"sku\": \"1000\", \"price\": {\"net\": 649.00}}",
                "\"product.updated\", \"data\": {\"id\": 2, \"sku\": \"1010\", \"price\": {\"net\": \"on request\"}}",
                "\"product.archived\", \"data\": {\"id\": 1, \"sku\": \"1000\"}")) {
            try {
                features.sources.reception.receive(
                        fabrikam.company().token(),
                        shop.uid().toString(),
                        Map.of("authorization", "Bearer " + secret),
                        new ByteArrayInputStream(("{\"type\": " + event + "}").getBytes(UTF_8)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        features.endpoints.endpoints.put(
                contoso,
                "erp",
                new EndpointSpec(
                        "Contoso's ERP", "https://erp.contoso.invalid/interco", List.of("item"), null, 100, true),
                Expected.ANY);
    }

    private Actor company(String name, String... templates) {
        String code = name.toLowerCase(Locale.ROOT);
        features.core.companies().put(caller, code, new Companies.Spec(name), Expected.ANY);
        Actor actor = features.core.companies().enter(caller, code);
        if (features.core.database().in(actor.companyId(), Catalog::of).all().isEmpty()) {
            features.records.templates.create(actor, List.of(templates));
        }
        return actor;
    }

    /** The files are headed by field codes, and need no quoting. */
    static void fill(Features features, Actor actor, String tableCode, String file) {
        List<String[]> lines;
        try (InputStream csv = requireNonNull(Demo.class.getResourceAsStream("/demo/" + file + ".csv"))) {
            lines = new String(csv.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split(";", -1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        features.records
                .edits(Author.Via.IMPORT)
                .batch(
                        actor,
                        tableCode,
                        table -> new Edits.Batch(
                                lines.stream()
                                        .skip(1)
                                        .map(cells -> {
                                            Map<Integer, @Nullable String> values = new HashMap<>();
                                            for (int i = 0; i < cells.length; i++) {
                                                values.put(
                                                        table.field(lines.get(0)[i])
                                                                .orElseThrow()
                                                                .slot(),
                                                        cells[i]);
                                            }
                                            return new Draft(values, Draft.Place.FIELDS);
                                        })
                                        .toList(),
                                List.of()));
    }

    private static TopicSpec.Part whole(String table) {
        return new TopicSpec.Part(table, null, null, null);
    }

    private void share(
            Actor publisher, String name, @Nullable Integer brake, TopicSpec.Part table, Actor... subscribers) {
        String topic = Codes.from(name, '-', taken -> false);
        features.publishing.topics.put(
                publisher, topic, new TopicSpec(name, null, null, brake, null, List.of(table)), Expected.ANY);
        for (Actor subscriber : subscribers) {
            String party = features.links
                    .parties
                    .link(subscriber, publisher.company().code())
                    .code();
            features.subscribing.subscriptions.put(
                    subscriber, party + "-" + topic, SubscriptionSpec.of(party, topic), Expected.ANY);
        }
    }
}
