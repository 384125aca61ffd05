package interco.sync;

import static interco.testing.TestCompany.json;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.Erp;
import interco.testing.erp.SftpErp;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A company with a table of customers and a connector, and the usual steps with its sync. */
@SuppressWarnings("AnnotateFormatMethod")
record Synced(World world, TestCompany company, Erp erp) implements AutoCloseable {
    static final String SYNC = "syncs/s";

    static Synced of(World world, Erp erp, String... moreFields) {
        TestCompany company = world.company()
                .table(
                        "customer",
                        Stream.concat(Stream.of("no", "name", "limit:decimal"), Stream.of(moreFields))
                                .toArray(String[]::new));
        company.put("connectors/erp", "%s", erp.connector());
        return new Synced(world, company, erp);
    }

    /** Further members are given in loose JSON, and take the place of the usual ones. */
    String spec(String direction, String... members) {
        ObjectNode spec = (ObjectNode)
                json("{connector: 'erp', table: 'customer', direction: '%s', %s}", direction, erp.sync(direction));
        Stream.of(members).forEach(member -> spec.setAll((ObjectNode) json("{" + member + "}")));
        return spec.toString();
    }

    Synced start(String direction, String... members) {
        company.put(SYNC, "%s", spec(direction, members));
        return settle();
    }

    /** A file must have been there for a while. */
    Synced settle() {
        world.settle();
        if (erp instanceof SftpErp) {
            world.pass(Duration.ofSeconds(5));
            world.settle();
        }
        return this;
    }

    Synced after(Duration time) {
        world.pass(time);
        return settle();
    }

    Synced run() {
        company.post(SYNC + "/run");
        return settle();
    }

    Synced runFull() {
        company.post(SYNC + "/run?full=true");
        return settle();
    }

    Synced upsert(String... records) {
        company.upsert("customer", records);
        return settle();
    }

    Synced edit(String key, String values) {
        company.edit("customer", key, values);
        return settle();
    }

    Synced delete(String... keys) {
        company.post(
                "tables/customer/records/batch",
                "{delete: [%s]}",
                Stream.of(keys).map(key -> "{no: " + Json.write(key) + "}").collect(joining(",")));
        return settle();
    }

    Synced decide(String decision, String reason) {
        company.post(SYNC + "/held/decisions", "{decision: '%s', reason: '%s'}", decision, reason);
        return settle();
    }

    /** While nothing runs. */
    Synced paused(Runnable work) {
        company.patch(SYNC, "{paused: true}");
        work.run();
        company.patch(SYNC, "{paused: false}");
        return runFull();
    }

    List<String> held() {
        return company.held(SYNC);
    }

    String detail() {
        return company.items(SYNC + "/held").get(0).get("detail").asText();
    }

    String state() {
        return company.state(SYNC);
    }

    String problem() {
        return company.get(SYNC).get("problem").asText();
    }

    /** As "equal missing extra different". */
    String compare() {
        JsonNode counts = company.post(SYNC + "/compare");
        return Stream.of("equal", "missing", "extra", "different")
                .map(name -> counts.get(name).asText())
                .collect(joining(" "));
    }

    /** As {@link Erp#customers}. */
    Map<String, String> ours() {
        return company.items("tables/customer/records").stream()
                .map(record -> record.get("values"))
                .collect(Collectors.toMap(
                        values -> values.get("no").asText(),
                        values -> Erp.line(
                                values.get("name").textValue(),
                                values.get("limit").textValue())));
    }

    static String[] keys(int count) {
        return IntStream.range(0, count).mapToObj("C%04d"::formatted).toArray(String[]::new);
    }

    static String[] customers(int count) {
        return Stream.of(keys(count))
                .map("{no: '%1$s', name: 'Customer %1$s', limit: '100.50'}"::formatted)
                .toArray(String[]::new);
    }

    /** Its syncs would go on polling as later tests let time pass. */
    @Override
    public void close() {
        company.texts("syncs", "code").forEach(code -> company.delete("syncs/" + code));
        erp.close();
    }
}
