package interco.testing.erp;

import com.sun.net.httpserver.HttpExchange;
import interco.base.Ids;
import interco.testing.Outsider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.olingo.commons.api.data.ContextURL;
import org.apache.olingo.commons.api.data.Entity;
import org.apache.olingo.commons.api.data.EntityCollection;
import org.apache.olingo.commons.api.data.Property;
import org.apache.olingo.commons.api.data.ValueType;
import org.apache.olingo.commons.api.edm.EdmEntitySet;
import org.apache.olingo.commons.api.format.ContentType;
import org.apache.olingo.commons.api.http.HttpMethod;
import org.apache.olingo.server.api.OData;
import org.apache.olingo.server.api.ODataApplicationException;
import org.apache.olingo.server.api.ODataHandler;
import org.apache.olingo.server.api.ODataLibraryException;
import org.apache.olingo.server.api.ODataRequest;
import org.apache.olingo.server.api.ODataResponse;
import org.apache.olingo.server.api.ServiceMetadata;
import org.apache.olingo.server.api.processor.EntityCollectionProcessor;
import org.apache.olingo.server.api.processor.EntityProcessor;
import org.apache.olingo.server.api.serializer.EntityCollectionSerializerOptions;
import org.apache.olingo.server.api.serializer.EntitySerializerOptions;
import org.apache.olingo.server.api.uri.UriInfo;
import org.apache.olingo.server.api.uri.UriParameter;
import org.apache.olingo.server.api.uri.UriResourceEntitySet;
import org.apache.olingo.server.api.uri.queryoption.expression.Binary;
import org.apache.olingo.server.api.uri.queryoption.expression.Expression;
import org.apache.olingo.server.api.uri.queryoption.expression.Literal;
import org.apache.olingo.server.api.uri.queryoption.expression.Member;

/**
 * An OData service on Apache Olingo, which parses each request and writes each reply. Like SAP it wants a CSRF token with its cookie, and
 * like Finance it shows a company only with {@code cross-company=true}. Its links are relative, and it answers a change with no body.
 */
public final class OlingoErp implements Erp, EntityCollectionProcessor, EntityProcessor {
    public static final String AREA = "de01";

    private static final int PAGE = 7;
    private static final OData ODATA = OData.newInstance();
    private static final ServiceMetadata METADATA = ODATA.createServiceMetadata(new OlingoModel(), List.of());

    /** By company and account. */
    public final Map<List<String>, Map<String, Object>> rows =
            new ConcurrentSkipListMap<>(Comparator.comparing(Object::toString));

    public volatile String csrfToken = "first";

    private final Outsider server = new Outsider().forgetting().does(this::serve);
    private final AtomicLong writes = new AtomicLong();

    private void serve(Outsider.Request given, HttpExchange exchange) throws IOException {
        boolean writing = !exchange.getRequestMethod().equals("GET");
        if (!"the-api-key".equals(given.header("APIKey"))) {
            Outsider.reply(401, "").answer(given, exchange);
            return;
        }
        if (writing
                && !(csrfToken.equals(given.header("X-CSRF-Token"))
                        && ("session=" + csrfToken + "; route=1").equals(given.header("Cookie")))) {
            Outsider.reply(403, "CSRF token validation failed", "X-CSRF-Token", "Required")
                    .answer(given, exchange);
            return;
        }
        ODataRequest request = new ODataRequest();
        request.setMethod(HttpMethod.valueOf(exchange.getRequestMethod()));
        request.setRawBaseUri(url());
        request.setRawRequestUri(server.url() + exchange.getRequestURI());
        request.setRawODataPath(exchange.getRequestURI().getRawPath().replaceFirst("^/data", ""));
        request.setRawQueryPath(exchange.getRequestURI().getRawQuery());
        given.headers().forEach(request::addHeader);
        request.setBody(new ByteArrayInputStream(given.body()));
        ODataHandler handler = ODATA.createRawHandler(METADATA);
        handler.register(this);
        ODataResponse response = handler.process(request);
        response.getAllHeaders().forEach(exchange.getResponseHeaders()::put);
        Outsider.reply(
                        response.getStatusCode(),
                        response.getContent() == null
                                ? new byte[0]
                                : response.getContent().readAllBytes(),
                        "Fetch".equals(given.header("X-CSRF-Token"))
                                ? new String[] {
                                    "X-CSRF-Token",
                                    csrfToken,
                                    "Set-Cookie",
                                    "session=" + csrfToken + "; path=/",
                                    "Set-Cookie",
                                    "route=1"
                                }
                                : new String[0])
                .answer(given, exchange);
    }

    public String url() {
        return server.url() + "/data";
    }

    @Override
    public void init(OData odata, ServiceMetadata metadata) {}

    private static UriResourceEntitySet resource(UriInfo uri) {
        return (UriResourceEntitySet) uri.getUriResourceParts().get(0);
    }

    private static String tag(Map<String, Object> row) {
        return "W/\"" + Ids.hash(new TreeMap<>(row).toString()).substring(0, 12) + "\"";
    }

    private static Entity entity(Map<String, Object> row) {
        Entity entity = new Entity();
        Stream.of("dataAreaId", "Account", "Name", "CreditLimit", "Blocked")
                .forEach(name -> entity.addProperty(new Property(null, name, ValueType.PRIMITIVE, row.get(name))));
        entity.setETag(tag(row));
        return entity;
    }

    private static String unquoted(String literal) {
        return literal.substring(1, literal.length() - 1).replace("''", "'");
    }

    private static Object value(Expression expression, Map<String, Object> row) {
        if (expression instanceof Member member) {
            return row.get(member.getResourcePath().getUriResourceParts().get(0).getSegmentValue());
        } else if (expression instanceof Literal literal) {
            return unquoted(literal.getText());
        }
        Binary binary = (Binary) expression;
        Object left = value(binary.getLeftOperand(), row);
        Object right = value(binary.getRightOperand(), row);
        return switch (binary.getOperator()) {
            case AND -> (Boolean) left && (Boolean) right;
            case OR -> (Boolean) left || (Boolean) right;
            case EQ -> Objects.equals(left, right);
            default -> throw new IllegalArgumentException(binary.toString());
        };
    }

    @Override
    public void readEntityCollection(ODataRequest request, ODataResponse response, UriInfo uri, ContentType format)
            throws ODataLibraryException {
        EdmEntitySet set = resource(uri).getEntitySet();
        int start = uri.getSkipTokenOption() == null
                ? 0
                : Integer.parseInt(uri.getSkipTokenOption().getValue());
        boolean crossing = uri.getCustomQueryOptions().stream()
                .anyMatch(option -> option.getName().equals("cross-company"));
        List<Map<String, Object>> found = rows.values().stream()
                .filter(row -> crossing
                        && (uri.getFilterOption() == null
                                || (Boolean) value(uri.getFilterOption().getExpression(), row)))
                .skip(start)
                .toList();
        EntityCollection page = new EntityCollection();
        found.stream().limit(PAGE).forEach(row -> page.getEntities().add(entity(row)));
        if (found.size() > PAGE) {
            page.setNext(
                    URI.create(set.getName() + "?" + request.getRawQueryPath().replaceFirst("&\\$skiptoken=.*", "")
                            + "&$skiptoken=" + (start + PAGE)));
        }
        response.setContent(ODATA.createSerializer(format)
                .entityCollection(
                        METADATA,
                        set.getEntityType(),
                        page,
                        EntityCollectionSerializerOptions.with()
                                .contextURL(ContextURL.with().entitySet(set).build())
                                .select(uri.getSelectOption())
                                .build())
                .getContent());
        response.setHeader("Content-Type", format.toContentTypeString());
        response.setStatusCode(200);
    }

    @Override
    public void readEntity(ODataRequest request, ODataResponse response, UriInfo uri, ContentType format)
            throws ODataApplicationException {
        throw refusal(501, "Records are read by a filter.");
    }

    private static ODataApplicationException refusal(int status, String message) {
        return new ODataApplicationException(message, status, Locale.ENGLISH);
    }

    private Map<String, Object> with(Map<String, Object> old, ODataRequest request, UriInfo uri, ContentType format)
            throws ODataApplicationException, ODataLibraryException {
        Map<String, Object> row = new HashMap<>(old);
        // A key can't be changed, and the attempt is passed over in silence, as the protocol has it.
        ODATA
                .createDeserializer(format, METADATA)
                .entity(request.getBody(), resource(uri).getEntityType())
                .getEntity()
                .getProperties()
                .stream()
                .filter(property -> old.isEmpty() || !property.getName().matches("dataAreaId|Account"))
                .forEach(property -> row.put(property.getName(), property.getValue()));
        if (REFUSED.equals(row.get("Name"))) {
            throw refusal(400, "That name is not allowed.");
        }
        writes.incrementAndGet();
        return row;
    }

    private static List<String> keyOf(Map<String, Object> row) {
        return List.of((String) row.get("dataAreaId"), (String) row.get("Account"));
    }

    @Override
    public void createEntity(
            ODataRequest request, ODataResponse response, UriInfo uri, ContentType given, ContentType format)
            throws ODataApplicationException, ODataLibraryException {
        Map<String, Object> row = with(Map.of(), request, uri, given);
        if (rows.putIfAbsent(keyOf(row), row) != null) {
            throw refusal(409, "It exists already.");
        }
        EdmEntitySet set = resource(uri).getEntitySet();
        response.setContent(ODATA.createSerializer(format)
                .entity(
                        METADATA,
                        set.getEntityType(),
                        entity(row),
                        EntitySerializerOptions.with()
                                .contextURL(ContextURL.with().entitySet(set).build())
                                .build())
                .getContent());
        response.setHeader("Content-Type", format.toContentTypeString());
        response.setStatusCode(201);
    }

    private Map<String, Object> addressed(ODataRequest request, UriInfo uri) throws ODataApplicationException {
        Map<String, Object> row = rows.get(keyOf(resource(uri).getKeyPredicates().stream()
                .collect(Collectors.toMap(UriParameter::getName, key -> unquoted(key.getText())))));
        if (row == null || !tag(row).equals(request.getHeader("If-Match"))) {
            throw refusal(row == null ? 404 : 412, "It has changed.");
        }
        return row;
    }

    @Override
    public void updateEntity(
            ODataRequest request, ODataResponse response, UriInfo uri, ContentType given, ContentType format)
            throws ODataApplicationException, ODataLibraryException {
        Map<String, Object> row = with(addressed(request, uri), request, uri, given);
        rows.put(keyOf(row), row);
        response.setStatusCode(204);
    }

    @Override
    public void deleteEntity(ODataRequest request, ODataResponse response, UriInfo uri)
            throws ODataApplicationException {
        rows.remove(keyOf(addressed(request, uri)));
        writes.incrementAndGet();
        response.setStatusCode(204);
    }

    @Override
    public String connector() {
        return "{kind: 'odata', name: 'Service', url: '%s', secret: 'the-api-key', auth: {scheme: 'header', name: 'APIKey'}, query: {'cross-company': 'true'}}"
                .formatted(url());
    }

    @Override
    public String sync(String direction) {
        return "entity: 'Customers', fields: [{field: 'no', remote: 'Account'}, {field: 'name', remote: 'Name'}, {field: 'limit', remote: 'CreditLimit'}, {remote: 'dataAreaId', constant: '"
                + AREA + "'}]";
    }

    @Override
    public void put(String no, String name, String limit) {
        put(AREA, no, name, limit);
    }

    public void put(String area, String no, String name, String limit) {
        rows.computeIfAbsent(List.of(area, no), key -> new HashMap<>())
                .putAll(Map.of("dataAreaId", area, "Account", no, "Name", name, "CreditLimit", new BigDecimal(limit)));
    }

    @Override
    public void remove(String no) {
        rows.remove(List.of(AREA, no));
    }

    @Override
    public Map<String, String> customers() {
        return rows.values().stream()
                .filter(row -> AREA.equals(row.get("dataAreaId")) && !Boolean.TRUE.equals(row.get("Blocked")))
                .collect(Collectors.toMap(
                        row -> (String) row.get("Account"), row -> Erp.line(row.get("Name"), row.get("CreditLimit"))));
    }

    @Override
    public long writes() {
        return writes.get();
    }

    @Override
    public void close() {
        server.close();
    }
}
