package interco.testing.erp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import interco.base.Json;
import interco.testing.Outsider;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stand-in for Business Central's API v2.0 on loopback, written from its documentation. It is not the real thing. */
public final class Central implements Erp {
    /** In the place of a status: the connection is cut. */
    public static final int DROP = -1;

    private static final String COMPANY = UUID.randomUUID().toString();
    private static final Pattern PATH = Pattern.compile("companies\\(" + COMPANY + "\\)/(\\w+)(?:\\(([-\\w]+)\\))?");
    private static final Pattern TERM =
            Pattern.compile("(\\w+) (eq|gt) (?:'((?:[^']|'')*)'|([^\\s()']+))\\)*( or | and |$)");

    private record Answer(int status, JsonNode body) {}

    public final CentralCompany company;
    public final AtomicLong calls = new AtomicLong();

    /** Each write that was carried out, as its method, its set and its body. */
    public final List<String> written = Collections.synchronizedList(new ArrayList<>());

    public final Map<String, ObjectNode> subscriptions = new ConcurrentHashMap<>();
    public final Set<String> tokens = ConcurrentHashMap.newKeySet();
    public volatile String secret = "the-client-secret";
    public volatile int page = 20_000;

    /** They are given a call's method, address and body, and may answer a status to fail it with, before or after it is carried out. */
    public volatile Function<String, Integer> before = call -> null;

    public volatile Function<String, Integer> after = call -> null;

    /** Which records a listing leaves out, as paging can. */
    public volatile Predicate<JsonNode> skipped = record -> false;

    private final Outsider server = new Outsider().forgetting().does(this::serve);

    public Central(Supplier<Instant> clock, String ownCurrency) {
        company = new CentralCompany(clock, ownCurrency);
    }

    public Central(World world) {
        this(() -> world.features().core.database().now(), "EUR");
    }

    public String url() {
        return server.url();
    }

    private void serve(Outsider.Request request, HttpExchange exchange) throws IOException {
        calls.incrementAndGet();
        String url = exchange.getRequestURI().toString().replaceFirst("^/api/v2.0/", "");
        String call = exchange.getRequestMethod() + " " + url + " " + request.text();
        Integer fault = url.equals("/token") ? null : before.apply(call);
        if (fault == null && url.equals("$metadata") && isSignedIn(request)) {
            Outsider.reply(200, CentralSchema.metadata(), "Content-Type", "application/xml")
                    .answer(request, exchange);
            return;
        }
        Answer answer = fault != null
                ? null
                : url.equals("/token")
                        ? token(request)
                        : !isSignedIn(request)
                                ? error(401, "Unauthorized", "The credentials provided are incorrect")
                                : answer(
                                        exchange.getRequestMethod(),
                                        url,
                                        request.header("If-Match"),
                                        request.header("Prefer"),
                                        request.body().length == 0 ? null : request.json());
        fault = fault != null || url.equals("/token") ? fault : after.apply(call);
        if (fault != null && fault == DROP) {
            throw new IOException("The reply is lost.");
        }
        answer = fault == null ? answer : error(fault, "Application_TooManyRequests", "Try again later.");
        Outsider.reply(
                        answer.status,
                        answer.body == null ? "" : answer.body.toString(),
                        "Content-Type",
                        "application/json",
                        "Retry-After",
                        fault != null && fault == 429 ? "120" : "0")
                .answer(request, exchange);
    }

    private boolean isSignedIn(Outsider.Request request) {
        String given = Objects.toString(request.header("Authorization"), "");
        return tokens.contains(given.replace("Bearer ", ""))
                || given.equals("Basic " + Base64.getEncoder().encodeToString(("ADMIN:" + secret).getBytes(UTF_8)));
    }

    private Answer token(Outsider.Request request) {
        if (!parameters(request.text())
                .equals(Map.of(
                        "grant_type",
                        "client_credentials",
                        "client_id",
                        "interco",
                        "client_secret",
                        secret,
                        "scope",
                        "https://api.businesscentral.dynamics.com/.default"))) {
            return new Answer(
                    401,
                    TestCompany.json(
                            "{error: 'invalid_client', error_description: 'AADSTS7000222: The provided client secret keys are expired. Trace ID: %s'}",
                            UUID.randomUUID()));
        }
        String token = UUID.randomUUID().toString();
        tokens.add(token);
        return new Answer(200, TestCompany.json("{token_type: 'Bearer', expires_in: 3599, access_token: '%s'}", token));
    }

    private static Map<String, String> parameters(String query) {
        return Stream.of(query.split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    private static Answer error(int status, String code, String message) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putObject("error")
                .put("code", code)
                .put("message", message + "  CorrelationId:  " + UUID.randomUUID() + ".");
        return new Answer(status, body);
    }

    private Answer answer(String method, String url, String tag, String prefer, JsonNode body) {
        String path = url.replaceFirst("\\?.*", "");
        Matcher parts = PATH.matcher(path);
        try {
            if (path.equals("companies")) {
                return new Answer(
                        200,
                        TestCompany.json(
                                "{value: [{id: '%s', name: 'CRONUS', displayName: 'Cronus Ltd.'}, {id: '%s', name: 'My Company', displayName: ''}]}",
                                COMPANY, UUID.randomUUID()));
            } else if (path.equals("$batch")) {
                return batch(body, "odata.continue-on-error".equals(prefer));
            } else if (path.startsWith("subscriptions")) {
                return subscribe(path, (ObjectNode) body);
            } else if (!parts.matches() || !CentralSchema.SETS.containsKey(parts.group(1))) {
                return error(404, "BadRequest_ResourceNotFound", "Resource not found for the segment.");
            }
            synchronized (company) {
                return method.equals("GET")
                        ? list(url, parts.group(1), parameters(url.replaceFirst("^[^?]*\\??", "")))
                        : write(method, parts.group(1), parts.group(2), tag, body);
            }
        } catch (CentralCompany.Failure failure) {
            return error(failure.status, failure.code, failure.getMessage());
        }
    }

    private Answer batch(JsonNode batch, boolean goesOn) {
        if (batch.get("requests").size() > 100) {
            return error(400, "BadRequest", "A batch has at most 100 operations.");
        }
        ObjectNode reply = Json.MAPPER.createObjectNode();
        ArrayNode responses = reply.putArray("responses");
        for (JsonNode request : batch.get("requests")) {
            Answer answer = answer(
                    request.get("method").asText(),
                    request.get("url").asText(),
                    request.at("/headers/If-Match").textValue(),
                    null,
                    request.get("body"));
            responses
                    .addObject()
                    .put("id", request.get("id").asText())
                    .put("status", answer.status)
                    .set("body", answer.body);
            if (answer.status >= 400 && !goesOn) {
                break;
            }
        }
        return new Answer(200, reply);
    }

    /** It tries the address before it answers. */
    private Answer subscribe(String path, ObjectNode wish) {
        String challenge = UUID.randomUUID().toString();
        if (!post(wish.get("notificationUrl").asText() + "?validationToken=" + challenge, "")
                .text()
                .equals(challenge)) {
            return error(422, "BadRequest", "The notification URL did not answer the validation.");
        }
        String id = path.equals("subscriptions")
                ? UUID.randomUUID().toString().replace("-", "")
                : path.replaceAll(".*\\('|'\\)", "");
        subscriptions.put(id, wish.put("subscriptionId", id));
        return new Answer(201, wish);
    }

    private static Reply post(String url, String body) {
        return TestCompany.send(
                TestCompany.HTTP,
                HttpRequest.newBuilder(URI.create(url))
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build());
    }

    /** Tells each subscriber of a change, with its secret or with another. Returns their statuses. */
    public List<Integer> notify(String changeType, String id, String secretInstead) {
        return subscriptions.values().stream()
                .map(one -> post(
                                one.get("notificationUrl").asText(),
                                TestCompany.json(
                                                "{value: [{clientState: '%s', resource: '%s(%s)', changeType: '%s'}]}",
                                                secretInstead != null
                                                        ? secretInstead
                                                        : one.get("clientState").asText(),
                                                one.get("resource").asText(),
                                                id,
                                                changeType)
                                        .toString())
                        .status())
                .toList();
    }

    private Answer list(String url, String set, Map<String, String> query) {
        Predicate<JsonNode> filter = query.containsKey("$filter") ? filter(query.get("$filter")) : skipped.negate();
        List<ObjectNode> found =
                company.sets.get(set).tailMap(query.getOrDefault("$skiptoken", ""), false).values().stream()
                        .filter(filter)
                        .limit(page)
                        .toList();
        ObjectNode reply = Json.MAPPER.createObjectNode();
        List<String> shown = new ArrayList<>(List.of(query.get("$select").split(",")));
        shown.add("@odata.etag");
        reply.putArray("value")
                .addAll(found.stream()
                        .map(record -> record.deepCopy().retain(shown))
                        .toList());
        // So the last page can be empty.
        if (found.size() == page) {
            reply.put(
                    "@odata.nextLink",
                    url() + "/api/v2.0/" + url.replaceFirst("&\\$skiptoken=.*", "") + "&$skiptoken="
                            + found.get(page - 1).get("id").asText());
        }
        return new Answer(200, reply);
    }

    /** Terms on different properties must all hold, and {@code or} works within one only. */
    private static Predicate<JsonNode> filter(String expression) {
        Map<String, Set<String>> equal = new HashMap<>();
        Map<String, Instant> later = new HashMap<>();
        String alternative = null;
        for (MatchResult term : TERM.matcher(expression).results().toList()) {
            if (alternative != null && !alternative.equals(term.group(1))) {
                throw new CentralCompany.Failure(
                        501,
                        "BadRequest_MethodNotImplemented",
                        "The 'OR' operator is not supported on distinct fields.");
            }
            alternative = term.group(5).equals(" or ") ? term.group(1) : null;
            if (term.group(2).equals("gt")) {
                later.put(term.group(1), Instant.parse(term.group(4)));
            } else {
                equal.computeIfAbsent(term.group(1), name -> new HashSet<>())
                        .add(term.group(3) != null ? term.group(3).replace("''", "'") : term.group(4));
            }
        }
        return record -> equal.entrySet().stream()
                        .allMatch(term -> term.getValue()
                                .contains(record.get(term.getKey()).asText()))
                && later.entrySet().stream()
                        .allMatch(
                                term -> Instant.parse(record.get(term.getKey()).asText())
                                        .isAfter(term.getValue()));
    }

    private Answer write(String method, String set, String id, String tag, JsonNode body) {
        ObjectNode old = id == null ? null : company.sets.get(set).get(id);
        if (CentralSchema.READ_ONLY.contains(set)) {
            return error(405, "BadRequest_MethodNotAllowed", "Entity does not support this operation.");
        } else if (id != null && old == null) {
            return error(404, "Internal_RecordNotFound", "The record does not exist.");
        } else if (old != null && !old.get("@odata.etag").asText().equals(tag)) {
            return error(409, "Request_EntityChanged", "Another user has already changed the record.");
        } else if (method.equals("DELETE")) {
            company.delete(set, old);
            written.add("DELETE " + set);
            return new Answer(204, null);
        }
        ObjectNode saved = company.save(set, old, body);
        written.add(method + " " + set + " " + body);
        return new Answer(old == null ? 201 : 200, saved);
    }

    @Override
    public String connector() {
        return "{kind: 'business-central', name: 'Central', url: '%1$s/api/v2.0', company: 'CRONUS', secret: '%2$s', auth: {scheme: 'oauth2', tokenUrl: '%1$s/token', clientId: 'interco'}}"
                .formatted(url(), secret);
    }

    @Override
    public String sync(String direction) {
        return "entity: 'customers', fields: [{field: 'no', remote: 'number'}, {field: 'name', remote: 'displayName'}, {field: 'limit', remote: 'creditLimit'}]";
    }

    @Override
    public void put(String no, String name, String limit) {
        company.put(
                "customers",
                no,
                "{number: %s, displayName: %s, creditLimit: %s}",
                Json.write(no),
                Json.write(name),
                limit);
    }

    @Override
    public void remove(String no) {
        company.remove("customers", no);
    }

    @Override
    public Map<String, String> customers() {
        return company.all("customers").stream()
                .filter(record -> !record.get("blocked").asText().equals("All"))
                .collect(Collectors.toMap(
                        record -> record.get("number").asText(),
                        record -> Erp.line(record.get("displayName").asText(), record.get("creditLimit"))));
    }

    @Override
    public long writes() {
        return written.size();
    }

    @Override
    public void close() {
        server.close();
    }
}
