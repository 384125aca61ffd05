package interco.api;

import interco.access.Companies;
import interco.access.Permission;
import interco.http.Bodies;
import interco.http.Downloads;
import interco.http.Parameters;
import interco.setup.CompanyExport;
import interco.setup.CompanyRemoval;
import interco.setup.SetupFile;
import interco.setup.SetupFiles;
import interco.setup.Subsidiaries;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;

/** A company as a whole: its set-up as a file, and what only the operator may do with it. */
public final class SetupApi {
    private final Companies companies;
    private final SetupFiles files;
    private final Subsidiaries subsidiaries;
    private final CompanyExport export;
    private final CompanyRemoval removal;

    public SetupApi(
            Companies companies,
            SetupFiles files,
            Subsidiaries subsidiaries,
            CompanyExport export,
            CompanyRemoval removal) {
        this.companies = companies;
        this.files = files;
        this.subsidiaries = subsidiaries;
        this.export = export;
        this.removal = removal;
    }

    public void register(Api api) {
        Api.Routes settingUp = api.needing(Permission.SET_UP_COMPANY);
        settingUp.get("/setup", call -> files.export(call.actor()));
        settingUp.post("/setup/preview", call -> files.preview(call.actor(), call.body(SetupFile.class)));
        settingUp.post("/setup", call -> files.apply(call.actor(), call.body(SetupFile.class), call.expected()));
        api.addForOperator(HandlerType.POST, Api.COMPANY + "/subsidiaries", null, (ctx, caller) -> {
            Subsidiaries.Added added = subsidiaries.addLike(
                    companies.enter(caller, ctx.pathParam("company")),
                    Bodies.bind(Bodies.read(ctx), Subsidiaries.Spec.class));
            ctx.status(HttpStatus.CREATED);
            return added;
        });
        api.addForOperator(HandlerType.GET, Api.COMPANY + "/export", null, (ctx, caller) -> {
            Downloads.send(ctx, export.of(companies.enter(caller, ctx.pathParam("company"))));
            return null;
        });
        api.addForOperator(HandlerType.DELETE, Api.COMPANY, null, (ctx, caller) -> {
            removal.remove(
                    companies.enter(caller, ctx.pathParam("company")),
                    Parameters.text(ctx, "confirm").orElse(""));
            ctx.status(HttpStatus.NO_CONTENT);
            return null;
        });
    }
}
