package interco.web.agreement;

import interco.access.Permission;
import interco.agreement.check.Matrix;
import interco.agreement.check.Result;
import interco.agreement.closing.Closing;
import interco.agreement.closing.Closings;
import interco.agreement.closing.Explanations;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.FieldType;
import interco.db.Tx;
import interco.http.Downloads;
import interco.web.Site;
import interco.web.Visit;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Closings: making one, explaining its exceptions, and signing it off. */
public final class ClosingPages {
    private static final String CELL = "/closings/{code}/{party}/{topic}/{table}";
    private static final DateTimeFormatter MONTH =
            DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    /** A month is usually closed in the first half of the next. */
    private static final Duration LAG = Duration.ofDays(15);

    public record Line(Closing closing, Matrix matrix) {}

    public record Whole(
            Closing closing,
            List<Closing.Part> parts,
            Explanations explanations,
            String tag,
            boolean own,
            boolean latest) {
        public Matrix matrix() {
            return Closing.matrixOf(parts);
        }

        public List<Closing.Part> exceptions() {
            return parts.stream()
                    .filter(part -> part.cell().state() != Result.State.AGREES)
                    .toList();
        }

        public long unexplained() {
            return exceptions().stream()
                    .filter(part -> explanations.of(part) == null)
                    .count();
        }
    }

    public record OneCell(Closing closing, Closing.Part part, CellView view, Explanations explanations) {}

    private final Closings closings;

    public ClosingPages(Closings closings) {
        this.closings = closings;
    }

    public void register(Site site) {
        Site.Pages operating = site.needing(Permission.OPERATE);
        site.get("/closings", visit -> {
            visit.form().set("name", MONTH.format(visit.read(Tx::now).minus(LAG)));
            list(visit);
        });
        operating.post("/closings", visit -> visit.attempt(() -> create(visit), () -> list(visit)));
        site.needing(Permission.ERASE)
                .post(
                        "/closing-erasures",
                        visit -> visit.attempt(
                                () -> {
                                    closings.erase(
                                            visit.actor(),
                                            visit.form().given("table"),
                                            visit.form().get("key").strip());
                                    visit.done("/closings", "The record is erased from every closing.");
                                },
                                () -> list(visit)));
        site.get("/closings/{code}", ClosingPages::show);
        site.get(
                "/closings/{code}/download",
                visit -> Downloads.send(visit.ctx(), closings.workbook(visit.actor(), visit.path("code"))));
        site.get(CELL, ClosingPages::showCell);
        operating.post(CELL, visit -> visit.attempt(() -> explain(visit), () -> showCell(visit)));
        site.needing(Permission.APPROVE)
                .post(
                        "/closings/{code}/sign-off",
                        visit -> visit.attempt(
                                () -> {
                                    closings.signOff(
                                            visit.actor(),
                                            visit.path("code"),
                                            visit.form().given("comment"),
                                            visit.form().expected());
                                    visit.done("/closings/" + visit.path("code"), "The closing is signed off.");
                                },
                                () -> show(visit)));
        operating.post(
                "/closings/{code}/delete",
                visit -> visit.attempt(
                        () -> {
                            closings.delete(
                                    visit.actor(),
                                    visit.path("code"),
                                    visit.form().expected());
                            visit.done("/closings", "The closing is deleted.");
                        },
                        () -> show(visit)));
    }

    private static void list(Visit visit) {
        visit.show(
                "agreement/closings.jte",
                visit.read(tx -> Closing.all(tx).stream()
                        .map(closing -> new Line(closing, Closing.matrixOf(closing.parts(tx))))
                        .toList()));
    }

    private void create(Visit visit) {
        String name = visit.form().get("name").strip();
        List<Closing> all = visit.read(Closing::all);
        if (all.stream().anyMatch(closing -> closing.name().equalsIgnoreCase(name))) {
            throw Refusal.invalid("name", "There is a closing %s already.".formatted(Text.quote(name)));
        }
        String code = Codes.from(
                name,
                '-',
                taken -> all.stream().anyMatch(closing -> closing.code().equals(taken)));
        closings.put(
                visit.actor(),
                code,
                new Closing.Spec(name, startOfDay(visit, "from", 0), startOfDay(visit, "to", 1)),
                Expected.ABSENT);
        visit.done("/closings/" + code, "Every subscriber was asked, and the result is frozen.");
    }

    /** In the visitor's time zone. What is no day is passed on, to be refused. */
    private static @Nullable String startOfDay(Visit visit, String input, int daysLater) {
        String day = visit.form().given(input);
        return day == null || FieldType.DATE.spell(day) == null
                ? day
                : LocalDate.parse(day)
                        .plusDays(daysLater)
                        .atStartOfDay(visit.local().zone())
                        .toInstant()
                        .toString();
    }

    private static void show(Visit visit) {
        visit.show("agreement/closing.jte", visit.read(tx -> {
            Closing closing = Closing.get(tx, visit.path("code"));
            // The tag comes first, so that it is never of something later than what is shown.
            String tag = Expected.tagOf(closing.content(tx));
            return new Whole(
                    closing,
                    closing.parts(tx),
                    closing.explanations(tx),
                    tag,
                    closing.isBy(tx, visit.caller()),
                    Closing.all(tx).get(0).id() == closing.id());
        }));
    }

    private static void showCell(Visit visit) {
        OneCell model = visit.read(tx -> {
            Closing closing = Closing.get(tx, visit.path("code"));
            Closing.Part part = closing.part(tx, visit.path("party"), visit.path("topic"), visit.path("table"));
            return new OneCell(
                    closing,
                    part,
                    CellView.of(visit, part.cell(), closing.findings(tx, part)),
                    closing.explanations(tx));
        });
        if (!visit.form().has("text") || visit.form().has("record")) {
            visit.form()
                    .set(
                            "text",
                            Optional.ofNullable(model.explanations.of(model.part))
                                    .map(Closing.Explanation::text)
                                    .orElse(null));
        }
        visit.show("agreement/closingCell.jte", model);
    }

    private void explain(Visit visit) {
        closings.explain(
                visit.actor(),
                visit.path("code"),
                new Closings.Remark(
                        visit.path("party"),
                        visit.path("topic"),
                        visit.path("table"),
                        visit.form().given("record"),
                        visit.form().get("text")));
        visit.go(
                visit.form().has("record")
                        ? visit.ctx().path()
                                + Optional.ofNullable(visit.ctx().queryString())
                                        .map(query -> "?" + query)
                                        .orElse("")
                        : "/c/%s/closings/%s".formatted(visit.actor().company().code(), visit.path("code")),
                "The explanation is saved.");
    }
}
