package interco.web.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Fault;
import interco.base.Refusal;
import interco.base.Text;
import interco.files.ImportDoubt;
import interco.files.ImportFiles;
import interco.files.ImportReport;
import interco.files.StagedImport;
import interco.files.StagedImports;
import interco.files.plan.Choices;
import interco.http.Downloads;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The wizard's last step: the progress of a check or an import, what it found, and its confirmation. */
public final class ReviewPages {
    private static final int SHOWN = 25;
    private static final String ACCEPT = "accept";
    private static final String REPAIR = "repair";

    public record Review(StagedImport staged, ImportReport report) {
        public boolean isComparison() {
            return staged.choices().mode() == Choices.Mode.COMPARE;
        }

        public boolean isDone() {
            return staged.state() == StagedImport.State.DONE && report.proposal() == null;
        }

        public String title() {
            return isComparison()
                    ? "Comparison"
                    : report.proposal() != null
                            ? "Proposed"
                            : isDone()
                                    ? "Imported"
                                    : staged.state() == StagedImport.State.FAILED
                                            ? "Nothing was imported"
                                            : "Review the import";
        }

        public String lead() {
            ImportReport.TableCounts first = report.tables().get(0);
            String tables = report.tables().size() > 1
                    ? Text.count(report.tables().size(), "table")
                    : (first.newTable() ? "the new table " : "") + first.name();
            if (report.proposal() != null) {
                return "The import into %s waits as one proposal. Nothing has changed yet.".formatted(tables);
            }
            if (isComparison() || isDone()) {
                return (isDone()
                                ? "The file was imported into %s."
                                : "The file was compared with %s. Nothing was changed.")
                        .formatted(tables);
            }
            if (asks()) {
                return "This file might damage %s, so nothing has changed. Answer each doubt, or mend the file and upload it again."
                        .formatted(tables);
            }
            if (report.errorCount() > 0) {
                return "Some rows can't be imported into %s. Mend the file and upload it again%s."
                        .formatted(tables, canConfirm() ? ", or import only the good rows" : "");
            }
            return (canConfirm()
                            ? "This is what the file would do to %s. Nothing has changed yet."
                            : "The file was checked against %s, and nothing has changed.")
                    .formatted(tables);
        }

        public List<ImportReport.Difference.Kind> kinds() {
            return Stream.of(
                            ImportReport.Difference.Kind.ONLY_IN_FILE,
                            ImportReport.Difference.Kind.DIFFERENT,
                            ImportReport.Difference.Kind.ONLY_IN_TABLE)
                    .filter(kind -> kind != ImportReport.Difference.Kind.ONLY_IN_TABLE
                            || staged.choices().mode() != Choices.Mode.MERGE
                            || report.deleted() > 0)
                    .toList();
        }

        public boolean canConfirm() {
            boolean changes = report.created() + report.updated() + report.deleted() > 0
                    || (report.errorCount() == 0
                            && report.tables().stream().anyMatch(ImportReport.TableCounts::newTable));
            return staged.guided()
                    && staged.state() == StagedImport.State.CHECKED
                    && !isComparison()
                    && changes
                    && !asks();
        }

        /** Whether it waits for answers to its doubts. A comparison only shows them. */
        public boolean asks() {
            return !report.doubts().isEmpty() && staged.isOpen() && !isComparison();
        }

        public static String input(ImportDoubt doubt) {
            return "doubt-" + Text.word(doubt.kind());
        }

        /** The step of the wizard at which a doubt's cause can be put right, if there is one. */
        public static @Nullable String step(ImportDoubt doubt) {
            return switch (doubt.kind()) {
                case GARBLED, HEADER, SHEET -> "reading";
                case CAPTIONS, READING -> "columns";
                default -> null;
            };
        }

        public static List<Option> answers(ImportDoubt doubt) {
            Option accept = Option.of(ACCEPT, doubt.kind().acceptance());
            if (doubt.repairable() == 0) {
                return List.of(accept);
            }
            String hint = doubt.examples().stream()
                    .filter(example -> example.repairable() && example.repaired() != null)
                    .findFirst()
                    .map(example -> (doubt.count() == 1 ? "It will be " : "The first will be ")
                            + Text.quote(requireNonNull(example.repaired())) + ".")
                    .orElse("");
            if (doubt.repairable() < doubt.count()) {
                hint += " No repair is known for %s, which you are asked about again."
                        .formatted(Text.number(doubt.count() - doubt.repairable()));
            }
            return List.of(
                    new Option(REPAIR, requireNonNull(doubt.kind().repair()), hint.isEmpty() ? null : hint.strip()),
                    accept);
        }

        public List<Fault> errors() {
            return report.errors().stream().limit(SHOWN).toList();
        }

        public List<ImportReport.Difference> differences(ImportReport.Difference.Kind kind) {
            return report.differences().stream()
                    .filter(difference -> difference.kind() == kind)
                    .limit(SHOWN)
                    .toList();
        }

        /** The table part takes a head's first character for its alignment. */
        public static List<String> heads(ImportReport.Sample sample) {
            return IntStream.range(0, sample.fields().size())
                    .mapToObj(i -> (sample.types().get(i).isNumber() ? "#" : " ")
                            + sample.fields().get(i))
                    .toList();
        }

        public long sampled() {
            return report.samples().stream()
                    .mapToLong(sample -> sample.rows().size())
                    .sum();
        }

        public long records(ImportReport.Difference.Kind kind) {
            return switch (kind) {
                case DIFFERENT -> report.updated();
                case ONLY_IN_FILE -> report.created();
                case ONLY_IN_TABLE -> report.deleted() + report.missing();
            };
        }

        public boolean showsAll(ImportReport.Difference.Kind kind) {
            return report.differences().stream()
                            .filter(difference -> difference.kind() == kind)
                            .count()
                    <= SHOWN;
        }

        public String heading(ImportReport.Difference.Kind kind) {
            return switch (kind) {
                case DIFFERENT -> isComparison() ? "Different" : isDone() ? "Changed" : "To change";
                case ONLY_IN_FILE -> isComparison() ? "Only in the file" : isDone() ? "Created" : "To create";
                case ONLY_IN_TABLE -> isComparison() ? "Only in the table" : isDone() ? "Deleted" : "To delete";
            };
        }
    }

    private final StagedImports imports;

    public ReviewPages(StagedImports imports) {
        this.imports = imports;
    }

    public void register(Site site) {
        Site.Pages importing = site.needing(Permission.IMPORT);
        importing.get("/imports/{id}", visit -> show(visit, Wizard.staged(visit)));
        importing.post(
                "/imports/{id}",
                visit -> Wizard.whileOpen(
                        visit,
                        staged -> visit.attempt(
                                () -> {
                                    imports.confirm(
                                            visit.intending(),
                                            staged,
                                            requireNonNullElse(visit.form().number("revision", "The revision"), -1),
                                            visit.form().has("skipBadRows"));
                                    Wizard.go(visit, staged, "");
                                },
                                () -> show(visit, Wizard.staged(visit)))));
        importing.post(
                "/imports/{id}/doubts",
                visit -> Wizard.whileOpen(
                        visit,
                        staged -> visit.attempt(() -> answer(visit, staged), () -> show(visit, Wizard.staged(visit)))));
        importing.post(
                "/imports/{id}/discard",
                visit -> visit.done(
                        "/imports/new",
                        imports.discard(visit.actor(), visit.path("id")) == StagedImport.State.DONE
                                ? "The import had ended already. It can be reverted in the history."
                                : "The file was discarded, and nothing was imported."));
        for (ImportFiles.Part part : List.of(ImportFiles.Part.ERRORS, ImportFiles.Part.DIFFERENCES)) {
            importing.get(
                    "/imports/{id}/" + Text.word(part),
                    visit -> Downloads.send(
                            visit.ctx(), visit.read(tx -> StagedImports.listing(tx, visit.path("id"), part))));
        }
    }

    private void answer(Visit visit, StagedImport staged) {
        Form form = visit.form();
        List<ImportDoubt> doubts =
                staged.report() == null ? List.of() : staged.report().doubts();
        Function<String, List<String>> answered = answer -> doubts.stream()
                .filter(doubt -> form.has(Review.input(doubt), answer))
                .map(doubt -> Text.word(doubt.kind()))
                .toList();
        if (!doubts.isEmpty()
                && answered.apply(ACCEPT).isEmpty()
                && answered.apply(REPAIR).isEmpty()) {
            throw Refusal.invalid(
                    Review.input(doubts.get(0)), "Choose an answer, or mend the file and upload it again.");
        }
        imports.answer(
                visit.actor(),
                staged,
                requireNonNullElse(form.number("revision", "The revision"), -1),
                answered.apply(ACCEPT),
                answered.apply(REPAIR));
        Wizard.go(visit, staged, "");
    }

    private static void show(Visit visit, StagedImport staged) {
        if (staged.isRunning()) {
            visit.show("files/progress.jte", staged);
        } else if (visit.ctx().header("HX-Request") != null) {
            visit.ctx().header("HX-Refresh", "true").status(HttpStatus.NO_CONTENT);
        } else if (staged.state() == StagedImport.State.DRAFT) {
            Wizard.go(visit, staged, "/reading");
        } else if (staged.report() == null) {
            visit.show("files/failed.jte", staged);
        } else {
            visit.show("files/review.jte", new Review(staged, staged.report()));
        }
    }
}
