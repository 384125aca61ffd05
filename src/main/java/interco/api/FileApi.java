package interco.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Text;
import interco.files.ImportFiles;
import interco.files.ImportReport;
import interco.files.Importer;
import interco.files.StagedImport;
import interco.files.StagedImports;
import interco.files.export.ExportRequest;
import interco.files.export.Exports;
import interco.files.plan.Choices;
import interco.files.read.FileLimits;
import interco.http.Parameters;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Imports and exports. */
public final class FileApi {
    private static final String DRY_RUN = "dryRun";

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Status(
            UUID id,
            StagedImport.State state,
            int progress,
            @Nullable ImportReport report,
            StagedImport.@Nullable Problem problem) {
        static Status of(StagedImport staged) {
            return new Status(staged.id(), staged.state(), staged.progress(), staged.report(), staged.problem());
        }
    }

    private final Importer importer;
    private final StagedImports staged;
    private final Exports exports;

    public FileApi(Importer importer, StagedImports staged, Exports exports) {
        this.importer = importer;
        this.staged = staged;
        this.exports = exports;
    }

    public void register(Api api) {
        Api.Routes importing = api.needing(Permission.IMPORT);
        importing.post("/tables/{table}/imports", call -> load(call, Map.of("table", List.of(call.path("table")))));
        importing.post("/imports", call -> load(call, Map.of()));
        importing.get("/imports/{id}", call -> Status.of(call.read(tx -> StagedImports.get(tx, call.path("id")))));
        importing.delete("/imports/{id}", call -> staged.discard(call.actor(), call.path("id")));
        for (ImportFiles.Part part : List.of(ImportFiles.Part.ERRORS, ImportFiles.Part.DIFFERENCES)) {
            importing.get(
                    "/imports/{id}/" + Text.word(part),
                    call -> call.send(call.read(tx -> StagedImports.listing(tx, call.path("id"), part))));
        }
        api.get(
                "/tables/{table}/export",
                call -> call.send(exports.export(
                        call.actor(), call.path("table"), ExportRequest.parse(Parameters.query(call.ctx()), null))));
    }

    private @Nullable Object load(ApiCall call, Map<String, List<String>> table) throws IOException {
        Context ctx = call.ctx();
        Map<String, List<String>> parameters = Parameters.query(ctx);
        parameters.keySet().removeAll(Set.of(DRY_RUN, "reason", "effective"));
        Choices choices = Choices.parse(parameters);
        boolean dryRun = Parameters.flag(ctx, DRY_RUN);
        if (!table.isEmpty()
                && (choices.all("sheet").size() > 1
                        || parameters.keySet().stream().anyMatch(name -> name.startsWith("table.")))) {
            throw Refusal.invalid(
                    "sheet",
                    "This address imports one sheet into the table that it names. For several, post to the company's /imports.");
        }
        if (ctx.isMultipart()) {
            throw new Refusal(
                    Refusal.Kind.UNREADABLE,
                    "Send the file itself as the body, not as part of a form (with curl, --data-binary @FILE).");
        }
        if (ctx.req().getContentLengthLong() > FileLimits.LARGEST_FILE) {
            throw FileLimits.fileTooLarge();
        }
        if (!requireNonNullElse(ctx.header("Prefer"), "")
                .toLowerCase(Locale.ROOT)
                .contains("respond-async")) {
            return importer.importNow(call.actor(), ctx.req().getInputStream(), choices.with(table), dryRun);
        }
        StagedImport submitted = staged.submit(call.actor(), ctx.req().getInputStream(), choices.with(table), dryRun);
        ctx.header(
                        "Location",
                        Api.COMPANY.replace("{company}", call.actor().company().code()) + "/imports/" + submitted.id())
                .header("Preference-Applied", "respond-async");
        return call.reply(HttpStatus.ACCEPTED, Status.of(submitted));
    }
}
