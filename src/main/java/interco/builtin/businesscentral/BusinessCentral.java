package interco.builtin.businesscentral;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.broker.spi.Connector;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import interco.builtin.odata.Answer;
import interco.builtin.odata.EdmValues;
import interco.builtin.odata.Filters;
import interco.builtin.odata.Found;
import interco.builtin.odata.ODataClient;
import interco.builtin.odata.ODataRequest;
import interco.builtin.odata.Urls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One company's records. */
final class BusinessCentral implements RecordSystem {
    private static final String COMPANY = "company";
    private static final String CURRENCY_CODE = "currencyCode";
    private static final String CURRENCY_ID = "currencyId";

    /** A company's own currency is not among its currencies. It is listed there under this id, so that what refers to it can. */
    private static final String OWN_CURRENCY = "00000000-0000-0000-0000-000000000001";

    private static final String NO_RECORD = "ffffffff-ffff-ffff-ffff-ffffffffffff";

    /** A subscription lasts three days. */
    private static final Duration WATCHED = Duration.ofDays(3);

    private final Connector.Context context;
    private final ODataClient client;
    private final Batches batches;
    private final IdCodes codes = new IdCodes(set -> all(path(set), IdCodes.ID, IdCodes.CODE));

    BusinessCentral(Connector.Context context) {
        this.context = context;
        client = new ODataClient(context);
        batches = new Batches(client);
    }

    private static Property text(String name) {
        return new Property(name, "text", "Edm.String|", null, List.of(), null, false, false);
    }

    private List<RemoteRecord> all(String path, Property... properties) throws IOException {
        return client.all(
                client.url(
                        path,
                        Map.of(
                                "$select",
                                Stream.of(properties).map(Property::name).collect(joining(",")))),
                List.of(properties));
    }

    private List<RemoteRecord> companies() throws IOException {
        return all("companies", IdCodes.ID, text("name"), text("displayName"));
    }

    @Override
    public Map<String, String> offers(String parameter) throws IOException {
        Map<String, String> offers = new TreeMap<>();
        for (RemoteRecord company : companies()) {
            String name = requireNonNullElse(company.values().get("name"), "");
            String shown = company.values().get("displayName");
            offers.put(name, shown == null || shown.equals(name) ? name : "%s (%s)".formatted(shown, name));
        }
        return offers;
    }

    @Override
    public void test() throws IOException {
        context.memory().remove(COMPANY);
        path("");
    }

    /** A company goes by its id or its name, and by what it is shown as only where that is no other's. */
    private String path(String set) throws IOException {
        if (!context.memory().containsKey(COMPANY)) {
            String wanted = context.values().getOrDefault(COMPANY, "");
            List<RemoteRecord> companies = companies();
            List<RemoteRecord> named = Stream.of("id", "name", "displayName")
                    .map(property -> companies.stream()
                            .filter(company ->
                                    wanted.equalsIgnoreCase(company.values().get(property)))
                            .toList())
                    .filter(found -> found.size() == 1)
                    .findFirst()
                    .orElseThrow(() ->
                            new IOException("It has no single company \"%s\" that this sign-in may use. There is: %s."
                                    .formatted(
                                            wanted,
                                            companies.stream()
                                                    .map(company ->
                                                            company.values().get("name"))
                                                    .limit(20)
                                                    .collect(joining(", ")))));
            context.memory()
                    .put(
                            COMPANY,
                            "companies(%s)/"
                                    .formatted(Urls.encode(EdmValues.literal(
                                            IdCodes.ID, named.get(0).values().get("id")))));
        }
        return context.memory().get(COMPANY) + set;
    }

    @Override
    public List<EntityShape> entities() throws IOException {
        return Entities.of(client.entities());
    }

    /** As the service has it: with ids for codes, and with the id that tells the company's own currency. */
    private Selection onTheWire(Selection selection) throws IOException {
        EntityShape entity = selection.entity();
        List<Property> properties = new ArrayList<>(
                selection.properties().stream().map(IdCodes::asId).toList());
        entity.property(CURRENCY_ID)
                .filter(id -> !properties.contains(id)
                        && properties.stream()
                                .anyMatch(property -> property.name().equals(CURRENCY_CODE)))
                .ifPresent(properties::add);
        Map<Property, String> only = new LinkedHashMap<>();
        for (Map.Entry<Property, String> one : selection.only().entrySet()) {
            only.put(
                    IdCodes.asId(one.getKey()),
                    IdCodes.standsForCode(one.getKey())
                            ? codes.id(one.getKey(), one.getValue()).orElse(NO_RECORD)
                            : one.getValue());
        }
        return new Selection(
                new EntityShape(
                        entity.name(),
                        entity.label(),
                        path(entity.address()),
                        entity.id(),
                        entity.key(),
                        entity.writable(),
                        entity.properties().stream().map(IdCodes::asId).toList(),
                        null,
                        null,
                        null),
                properties,
                only);
    }

    private RemoteRecord forSync(Selection selection, RemoteRecord record) throws IOException {
        Map<String, @Nullable String> values = record.values();
        boolean ownCurrency =
                values.containsKey(CURRENCY_CODE) && values.containsKey(CURRENCY_ID) && values.get(CURRENCY_ID) == null;
        for (Property property : selection.properties()) {
            String id = values.get(property.name());
            if (id != null && IdCodes.standsForCode(property)) {
                values.put(property.name(), codes.code(property, id));
            }
        }
        return new RemoteRecord(values, record.tag(), ownCurrency ? Set.of(CURRENCY_CODE) : Set.of(), null);
    }

    private List<RemoteRecord> forSync(Selection selection, List<RemoteRecord> records) throws IOException {
        List<RemoteRecord> all = new ArrayList<>(records.size());
        for (RemoteRecord record : records) {
            all.add(forSync(selection, record));
        }
        return all;
    }

    /** It has a code and nothing else, so nothing is ever written to it. */
    private List<RemoteRecord> ownCurrency(Selection selection) throws IOException {
        if (selection.entity().ready() == null
                || !selection.entity().name().equals("currencies")
                || !client.root().endsWith("/api/v2.0")) {
            return List.of();
        }
        List<RemoteRecord> own = new ArrayList<>();
        for (RemoteRecord information : all(path("companyInformation"), text(CURRENCY_CODE))) {
            String code = information.values().get(CURRENCY_CODE);
            if (code != null
                    && all(path("currencies"), IdCodes.CODE).stream()
                            .noneMatch(listed -> code.equals(listed.values().get("code")))) {
                own.add(RemoteRecord.of(Map.of("id", OWN_CURRENCY, "code", code)));
            }
        }
        return own;
    }

    @Override
    public void list(Selection selection, Predicate<List<RemoteRecord>> reader) throws IOException {
        List<RemoteRecord> own = ownCurrency(selection);
        if (own.isEmpty() || reader.test(own)) {
            list(selection, "", reader);
        }
    }

    @Override
    public void listAfter(Selection selection, Property cursor, String after, Predicate<List<RemoteRecord>> reader)
            throws IOException {
        list(selection, Filters.after(cursor, after), reader);
    }

    private void list(Selection selection, String condition, Predicate<List<RemoteRecord>> reader) throws IOException {
        Selection wire = onTheWire(selection);
        try {
            client.list(
                    client.url(wire.entity().address(), Filters.options(wire, condition)), wire.properties(), page -> {
                        try {
                            return reader.test(forSync(selection, page));
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    @Override
    public List<RemoteRecord> find(Selection selection, List<Property> by, List<List<@Nullable String>> values)
            throws IOException {
        Selection wire = onTheWire(selection);
        List<List<@Nullable String>> known = new ArrayList<>();
        for (List<@Nullable String> one : values) {
            Map<String, @Nullable String> named = new LinkedHashMap<>();
            IntStream.range(0, by.size()).forEach(i -> named.put(by.get(i).name(), one.get(i)));
            if (putIds(by, named).isEmpty()) {
                known.add(new ArrayList<>(named.values()));
            }
        }
        List<String> urls = Filters.anyOf(by.stream().map(IdCodes::asId).toList(), known).stream()
                .map(condition -> client.url(wire.entity().address(), Filters.options(wire, condition)))
                .toList();
        List<@Nullable Answer> answers = batches.send(urls.stream()
                .map(url -> new ODataRequest("GET", url.substring(client.root().length() + 1), Map.of(), null))
                .toList());
        Found found = new Found();
        for (int i = 0; i < urls.size(); i++) {
            Answer answer = answers.get(i);
            if (answer == null) {
                throw new IOException("It left a part of a search unanswered.");
            }
            client.readOn(urls.get(i), answer, wire.properties(), found::add);
        }
        List<RemoteRecord> records = forSync(selection, found.records());
        records.addAll(ownCurrency(selection));
        return records;
    }

    /** Puts ids in the place of codes, and tells of one that has none. */
    private Optional<String> putIds(List<Property> properties, Map<String, @Nullable String> values)
            throws IOException {
        for (Property property : properties) {
            String code = values.get(property.name());
            if (code != null && IdCodes.standsForCode(property)) {
                Optional<String> id = codes.id(property, code);
                if (id.isEmpty()) {
                    return Optional.of("It has no code \"%s\" among its %s."
                            .formatted(
                                    code,
                                    IdCodes.setOf(property.name())
                                            .orElseThrow()
                                            .replaceAll("(?=[A-Z])", " ")
                                            .toLowerCase(Locale.ROOT)));
                }
                values.put(property.name(), id.get());
            }
        }
        return Optional.empty();
    }

    @Override
    public List<Written> write(Selection selection, List<Write> writes) throws IOException {
        Selection wire = onTheWire(selection);
        Map<Integer, Written> unsent = new HashMap<>();
        List<ODataRequest> requests = new ArrayList<>();
        for (int i = 0; i < writes.size(); i++) {
            Write write = writes.get(i);
            Map<String, @Nullable String> values = new HashMap<>(
                    write instanceof Write.Create create
                            ? create.values()
                            : write instanceof Write.Change change ? change.values() : Map.of());
            Optional<String> missing = putIds(selection.entity().properties(), values);
            if (missing.isPresent()) {
                unsent.put(i, new Written.MissingReference(missing.get()));
            } else {
                requests.add(ODataRequest.of(
                        wire.entity(),
                        wire.entity().address(),
                        write instanceof Write.Create
                                ? new Write.Create(values)
                                : write instanceof Write.Change change
                                        ? new Write.Change(change.seen(), values)
                                        : write));
            }
        }
        Iterator<@Nullable Answer> answers = batches.send(requests).iterator();
        List<Written> written = new ArrayList<>();
        for (int i = 0; i < writes.size(); i++) {
            written.add(unsent.containsKey(i) ? unsent.get(i) : written(selection, wire, answers.next()));
        }
        return written;
    }

    private Written written(Selection selection, Selection wire, @Nullable Answer answer) throws IOException {
        if (answer == null || !answer.isSuccess()) {
            return answer == null ? new Written.NotYet("It left this part of a batch unanswered.") : answer.failure();
        }
        RemoteRecord record = EdmValues.record(answer.body(), wire.properties());
        return new Written.Done(record == null ? null : forSync(selection, record));
    }

    /** Business Central calls the URL back before it answers, so this works only where it can reach Interco. */
    @Override
    public Optional<Watch> watch(EntityShape entity, String url, String secret, @Nullable Watch present)
            throws IOException {
        if (!url.startsWith("https:") && client.root().startsWith("https:")) {
            return Optional.empty();
        }
        ObjectNode wish = Answer.JSON
                .createObjectNode()
                .put("notificationUrl", url)
                .put(
                        "resource",
                        client.root().substring(Math.max(0, client.root().lastIndexOf("/api/"))) + "/"
                                + path(entity.address()))
                .put("clientState", secret);
        Answer answer = present == null
                ? null
                : client.send(
                        "PATCH",
                        client.url("subscriptions('%s')"
                                .formatted(Urls.encode(present.id().replace("'", "''")))),
                        Map.of("If-Match", "*"),
                        wish);
        if (answer == null || !answer.isSuccess()) {
            answer = client.send("POST", client.url("subscriptions"), Map.of(), wish);
        }
        String id = answer.body().path("subscriptionId").asText();
        return answer.isSuccess() && id.matches("[\\w-]{1,100}")
                ? Optional.of(new Watch(id, context.now().plus(WATCHED)))
                : Optional.empty();
    }
}
