package interco.api.control;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Permission;
import interco.api.Api;
import interco.api.RecordJson;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.quality.Duplicates;
import interco.quality.Merges;
import interco.quality.Quality;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What breaks a rule, duplicates, and merging. */
public final class QualityApi {
    private record Merge(@Nullable String into, @Nullable JsonNode values) {}

    private record Apart(@Nullable List<String> ids) {}

    private final Duplicates duplicates;
    private final Merges merges;

    public QualityApi(Duplicates duplicates, Merges merges) {
        this.duplicates = duplicates;
        this.merges = merges;
    }

    public void register(Api api) {
        Api.Routes editing = api.needing(Permission.EDIT_RECORDS);
        api.get(
                "/tables/{table}/quality",
                call -> call.read(tx -> Quality.list(tx, Catalog.of(tx).get(call.path("table")), call.page())));
        api.get(
                "/tables/{table}/quality/export",
                call -> call.send(call.database()
                        .snapshot(
                                call.actor().companyId(),
                                tx -> Quality.export(tx, Catalog.of(tx).get(call.path("table"))))));
        api.get(
                "/tables/{table}/duplicates",
                call -> duplicates.list(
                        call.actor(), call.path("table"), call.ctx().queryParams("on"), call.page()));
        editing.act(
                "/tables/{table}/not-duplicates",
                HttpStatus.NO_CONTENT,
                call -> duplicates.tellApart(
                        call.actor(), call.path("table"), requireNonNullElse(call.body(Apart.class).ids, List.of())));
        editing.post("/tables/{table}/records/{id}/merge", call -> {
            Merge merge = call.body(Merge.class);
            return merges.merge(
                    call.actor(),
                    call.path("table"),
                    call.path("id"),
                    Optional.ofNullable(merge.into)
                            .orElseThrow(
                                    () -> Refusal.invalid("into", "\"into\" must be the id of the record that stays.")),
                    Expected.ANY,
                    (table, loser) -> RecordJson.checked(
                            table,
                            merge.values == null || merge.values.isNull()
                                    ? Json.MAPPER.createObjectNode()
                                    : merge.values));
        });
    }
}
