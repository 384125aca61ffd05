package interco.web.company;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Companies;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Refusal;
import interco.files.export.Download;
import interco.files.export.ExportFormat;
import interco.http.Bodies;
import interco.http.Downloads;
import interco.http.Route;
import interco.setup.CompanyExport;
import interco.setup.CompanyRemoval;
import interco.setup.SetupFile;
import interco.setup.SetupFiles;
import interco.setup.Subsidiaries;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;
import io.javalin.http.UploadedFile;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A company's settings: its name, its set-up as a file, and what only the operator may do with it. */
public final class SetupPages {
    /** The file is given while its steps are yet to be applied. {@code home} is the address of the company that they are about. */
    public record Review(
            String title,
            String home,
            List<SetupFiles.Step> steps,
            @Nullable String file) {}

    private final Companies companies;
    private final SetupFiles files;
    private final Subsidiaries subsidiaries;
    private final CompanyExport export;
    private final CompanyRemoval removal;

    public SetupPages(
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

    public void register(Site site) {
        Site.Pages settingUp = site.needing(Permission.SET_UP_COMPANY);
        settingUp.get("/settings", SetupPages::show);
        settingUp.post("/settings", attempt(visit -> {
            companies.put(
                    visit.caller(),
                    visit.actor().company().code(),
                    new Companies.Spec(visit.form().get("name")),
                    Expected.ANY);
            visit.done("/settings", "The name is saved.");
        }));
        settingUp.get(
                "/setup/export",
                visit -> Downloads.send(
                        visit.ctx(),
                        Download.of(
                                visit.actor().company().code() + "-setup.json",
                                ExportFormat.JSON,
                                out -> out.write(
                                        files.export(visit.actor()).text().getBytes(UTF_8)))));
        settingUp.post("/setup/preview", attempt(this::preview));
        settingUp.post(
                "/setup/apply",
                attempt(visit -> visit.show(
                        "company/setup.jte",
                        new Review(
                                "The set-up file is applied",
                                home(visit),
                                files.apply(
                                                visit.actor(),
                                                parse(visit.form()
                                                        .get("content")
                                                        .getBytes(UTF_8)),
                                                visit.form().expected())
                                        .changes(),
                                null))));
        site.add(HandlerType.POST, "/c/{company}/subsidiaries", Route.Needs.OPERATOR, attempt(this::addSubsidiary));
        site.add(
                HandlerType.GET,
                "/c/{company}/export",
                Route.Needs.OPERATOR,
                visit -> Downloads.send(visit.ctx(), export.of(visit.actor())));
        site.add(HandlerType.POST, "/c/{company}/delete", Route.Needs.OPERATOR, attempt(visit -> {
            removal.remove(visit.actor(), visit.form().get("confirm").strip());
            visit.go("/", visit.actor().company().name() + " is deleted.");
        }));
    }

    private static Site.Handler attempt(Consumer<Visit> action) {
        return visit -> visit.attempt(() -> action.accept(visit), () -> {
            if (visit.form().has("subsidiary")) {
                visit.form().relocate(name -> "subsidiary");
            }
            show(visit);
        });
    }

    private static void show(Visit visit) {
        if (!visit.form().has("name")) {
            visit.form().set("name", visit.actor().company().name());
        }
        visit.show("company/settings.jte", true);
    }

    private static String home(Visit visit) {
        return "/c/" + visit.actor().company().code();
    }

    private static SetupFile parse(byte[] content) {
        return Bodies.bind(Bodies.read(new ByteArrayInputStream(content)), SetupFile.class);
    }

    private void preview(Visit visit) {
        UploadedFile upload = visit.ctx().uploadedFile("file");
        if (upload == null || upload.filename().isEmpty()) {
            throw Refusal.invalid("file", "Choose a file.");
        }
        SetupFile file = Bodies.bind(Bodies.read(upload.content()), SetupFile.class);
        SetupFiles.Plan plan = files.preview(visit.actor(), file);
        visit.form().set("tag", plan.tag());
        visit.show(
                "company/setup.jte",
                new Review("What the set-up file would change", home(visit), plan.changes(), Json.write(file)));
    }

    private void addSubsidiary(Visit visit) {
        Subsidiaries.Added added = subsidiaries.addLike(
                visit.actor(), new Subsidiaries.Spec(null, visit.form().get("subsidiary")));
        visit.show(
                "company/setup.jte",
                new Review(added.name() + " is created", "/c/" + added.code(), added.steps(), null));
    }
}
