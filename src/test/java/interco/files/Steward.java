package interco.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.table.FieldType;
import interco.data.table.TableSpec;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A company that imports files through the API. */
record Steward(TestCompany company) {
    Steward(World world) {
        this(world.company());
    }

    Steward withItems() {
        return table(
                "item",
                "Item",
                "no:text:No.",
                "name:text:Name",
                "price:decimal:Price",
                "since:date:Since",
                "blocked:boolean:Blocked");
    }

    /** A field is its code, type and label, and perhaps the table that it refers to. The first is the key. */
    Steward table(String code, String name, String... fields) {
        List<TableSpec.FieldSpec> specs = Arrays.stream(fields)
                .map(field -> field.split(":", -1))
                .map(parts -> new TableSpec.FieldSpec(
                        parts[0],
                        parts[2],
                        Text.constant(FieldType.class, parts[1]).orElseThrow(),
                        null,
                        null,
                        null,
                        parts.length > 3 ? parts[3] : null,
                        null))
                .toList();
        company.put(
                "tables/" + code,
                Json.write(new TableSpec(name, List.of(specs.get(0).code()), specs)));
        return this;
    }

    /** The file is text or bytes. Without a table, each sheet goes to its own. */
    Reply send(String table, Object file, String query, String... headers) {
        return company.raw(
                "POST",
                (table == null ? "" : "tables/" + table + "/") + "imports" + (query.isEmpty() ? "" : "?" + query),
                file instanceof byte[] bytes ? bytes : file.toString().getBytes(UTF_8),
                headers);
    }

    JsonNode load(String table, Object file, String query) {
        return send(table, file, query).ok();
    }

    JsonNode refused(int status, String table, Object file, String query) {
        Reply reply = send(table, file, query);
        reply.refused(status);
        return reply.json();
    }

    Reply export(String table, String query) {
        Reply reply = company.send("GET", "tables/" + table + "/export?" + query);
        assertThat(reply.status()).as(reply::text).isEqualTo(200);
        return reply;
    }

    /** A CSV export's lines, without the header. */
    List<String> exported(String table, String query) {
        return export(table, query).text().lines().skip(1).toList();
    }

    List<String> rows(String table) {
        return company.rows(table);
    }

    List<String> fields(String table) {
        return company.get("tables/" + table)
                .get("fields")
                .valueStream()
                .map(field -> Stream.of("label", "type", "maxLength", "options", "references")
                        .filter(field::hasNonNull)
                        .map(field::get)
                        .map(value -> value.isArray() ? value.toString() : value.asText())
                        .collect(joining(" ")))
                .toList();
    }

    int status(String path) {
        return company.send("GET", path).status();
    }

    /** The kinds of doubt for which a file is refused. */
    List<String> doubts(String table, Object file, String query) {
        return refused(422, table, file, query).path("doubts").findValuesAsText("kind");
    }
}
