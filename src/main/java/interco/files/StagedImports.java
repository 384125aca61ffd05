package interco.files;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.db.Database;
import interco.db.Tx;
import interco.files.export.Download;
import interco.files.plan.Choices;
import interco.files.plan.ImportTables;
import interco.files.plan.Plan;
import interco.files.plan.Survey;
import interco.files.read.Scratch;
import interco.work.Job;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Imports that wait for a person's answers or for a worker. Each step leaves its result in the database. */
public final class StagedImports {
    static final String JOB = "import";
    static final Duration KEPT = Duration.ofDays(3);
    private static final int MOST_UNFINISHED = 20;

    /** An import as a list shows it. */
    public record Summary(
            UUID id, @Nullable String filename, String author, Instant createdAt, StagedImport.State state) {}

    private final Database database;
    private final Importer importer;

    public StagedImports(Database database, Importer importer) {
        this.database = database;
        this.importer = importer;
    }

    /** Starts the wizard. A file that no choice could make readable is refused here; one that needs a choice is kept. */
    public StagedImport upload(Actor actor, InputStream upload, Choices choices) {
        actor.require(Permission.IMPORT);
        try (Scratch file = Scratch.of(upload)) {
            Survey survey = null;
            StagedImport.Problem problem = null;
            try {
                survey = importer.survey(actor.companyId(), file, choices);
            } catch (Refusal refusal) {
                if (refusal.kind() != Refusal.Kind.INVALID
                        || refusal.faults().stream().anyMatch(fault -> "file".equals(fault.field()))) {
                    throw refusal;
                }
                problem = StagedImport.Problem.of(refusal);
            }
            return stage(actor, file, choices, StagedImport.State.DRAFT, survey, problem);
        }
    }

    /** Leaves the whole import to a worker. */
    public StagedImport submit(Actor actor, InputStream upload, Choices choices, boolean dryRun) {
        actor.require(Permission.IMPORT);
        try (Scratch file = Scratch.of(upload)) {
            return stage(
                    actor,
                    file,
                    choices,
                    dryRun || choices.mode() == Choices.Mode.COMPARE
                            ? StagedImport.State.CHECKING
                            : StagedImport.State.APPLYING,
                    null,
                    null);
        }
    }

    private StagedImport stage(
            Actor actor,
            Scratch file,
            Choices choices,
            StagedImport.State state,
            @Nullable Survey survey,
            StagedImport.@Nullable Problem problem) {
        return database.in(actor.companyId(), tx -> {
            closeOldComparisons(tx);
            if (tx.query("""
                    select count(*) from import i join import_piece p on p.company_id = :company and p.import = i.number
                    where i.company_id = :company and p.part = 'upload' and p.number = 0
                        and not (i.state = 'checked' and i.choices -> 'given' -> 'mode' @> '"compare"' is true)""").mapTo(Long.class).one() >= MOST_UNFINISHED) {
                throw new Refusal(
                        Refusal.Kind.TOO_FAST,
                        "%d imports are unfinished, which is the most. Finish or discard one first."
                                .formatted(MOST_UNFINISHED));
            }
            StagedImport staged = tx.query("""
                    insert into import (company_id, size, created_at, author, requester, guided, state, choices, survey, problem)
                    values (:company, :size, :now, :author, :requester, :guided, :state, cast(:choices as jsonb), :survey, :problem)
                    returning *""")
                    .bind("size", file.bulk())
                    .bind("author", actor.caller().signature())
                    .bind("requester", Json.write(Requester.of(actor)))
                    .bind("guided", state == StagedImport.State.DRAFT)
                    .bind("state", state)
                    .bind("choices", Json.write(choices))
                    .bind("survey", survey == null ? null : Json.write(survey))
                    .bind("problem", problem == null ? null : Json.write(problem))
                    .mapTo(StagedImport.class)
                    .one();
            ImportFiles.store(tx, staged.number(), ImportFiles.Part.UPLOAD, file);
            new Job(JOB, staged.number()).request(tx);
            return staged;
        });
    }

    /** A finished comparison keeps its file, for whoever goes back to import it after all. Only the latest do; the reports of all stay. */
    private static void closeOldComparisons(Tx tx) {
        tx.update("""
                with closed as (
                    update import set guided = false where company_id = :company and number in (
                        select number from import
                        where company_id = :company and guided and state = 'checked' and choices -> 'given' -> 'mode' @> '"compare"'
                        order by number desc offset :kept)
                    returning number)
                delete from import_piece where company_id = :company and part = 'upload' and import in (select number from closed)""").bind("kept", MOST_UNFINISHED).execute();
    }

    public static StagedImport get(Tx tx, String id) {
        return Ids.parse(id)
                .flatMap(uuid -> tx.query("select * from import where company_id = :company and id = :id")
                        .bind("id", uuid)
                        .mapTo(StagedImport.class)
                        .findOne())
                .orElseThrow(() -> Refusal.notFound("import", id));
    }

    public static List<Summary> recent(Tx tx) {
        return tx.query("""
                select id, choices -> 'given' -> 'filename' ->> 0 as filename, author, created_at, state from import
                where company_id = :company order by state = 'done', number desc limit :limit""").bind("limit", MOST_UNFINISHED).mapTo(Summary.class).list();
    }

    /** Their reports quote values. */
    public static void forgetFinished(Tx tx) {
        tx.update("delete from import where company_id = :company and state in ('done', 'failed')")
                .execute();
    }

    public static Download listing(Tx tx, String id, ImportFiles.Part part) {
        return ImportFiles.listing(tx, get(tx, id), part);
    }

    /** Reads the file again, with other choices about how. */
    public StagedImport reread(Actor actor, StagedImport staged, Choices choices) {
        actor.require(Permission.IMPORT);
        try (Scratch file = database.in(
                actor.companyId(),
                tx -> ImportFiles.fetch(tx, requireOpen(staged).number(), ImportFiles.Part.UPLOAD))) {
            return advance(
                    actor,
                    staged,
                    choices,
                    importer.survey(actor.companyId(), file, choices),
                    StagedImport.State.DRAFT);
        }
    }

    /** Has a worker find what the import would do. */
    public void check(Actor actor, StagedImport staged, Choices choices) {
        actor.require(Permission.IMPORT);
        Survey survey = requireOpen(staged).survey();
        if (survey == null) {
            throw Refusal.conflict("The file has not been read yet. Go back to the first step.");
        }
        Plan plan = Plan.of(survey, choices, database.in(actor.companyId(), ImportTables::of));
        Requester.of(actor).mayCarryOut(plan);
        plan.refuseIfOpen();
        advance(actor, staged, choices, survey, StagedImport.State.CHECKING);
    }

    /** Has the file checked again, with answers to the doubts that its review showed. */
    public void answer(Actor actor, StagedImport staged, int revision, List<String> accepted, List<String> repaired) {
        actor.require(Permission.IMPORT);
        if (staged.revision() != revision) {
            throw changed();
        }
        Choices choices = staged.choices();
        check(
                actor,
                staged,
                choices.with(Map.of(
                        "accept",
                                Stream.concat(choices.all("accept").stream(), accepted.stream())
                                        .toList(),
                        "repair",
                                Stream.concat(choices.all("repair").stream(), repaired.stream())
                                        .toList())));
    }

    /** Has a worker apply what was reviewed. */
    public void confirm(Actor actor, StagedImport staged, int revision, boolean skipBadRows) {
        actor.require(Permission.IMPORT);
        if (requireOpen(staged).state() != StagedImport.State.CHECKED
                || staged.revision() != revision
                || staged.choices().mode() == Choices.Mode.COMPARE) {
            throw changed();
        }
        advance(
                actor,
                staged,
                staged.choices().with(Map.of("skipBadRows", List.of(Boolean.toString(skipBadRows)))),
                requireNonNull(staged.survey()),
                StagedImport.State.APPLYING);
    }

    private StagedImport advance(
            Actor actor, StagedImport staged, Choices choices, Survey survey, StagedImport.State state) {
        return database.in(actor.companyId(), tx -> {
            new Job(JOB, staged.number()).request(tx);
            return tx.query("""
                    update import set revision = revision + 1, state = :state, progress = 0, attempts = 0, requester = :requester,
                        choices = cast(:choices as jsonb), survey = :survey, report = null, problem = null, outdated = false
                    where company_id = :company and number = :number and revision = :revision
                    returning *""")
                    .bind("number", staged.number())
                    .bind("revision", staged.revision())
                    .bind("state", state)
                    .bind("requester", Json.write(Requester.of(actor)))
                    .bind("choices", Json.write(choices))
                    .bind("survey", Json.write(survey))
                    .mapTo(StagedImport.class)
                    .findOne()
                    .orElseThrow(StagedImports::changed);
        });
    }

    /** Forgets an import. One that is being applied is undone, unless it has ended already. */
    public StagedImport.State discard(Actor actor, String id) {
        actor.require(Permission.IMPORT);
        return database.in(
                actor.companyId(),
                tx -> tx.query("delete from import where company_id = :company and number = :number returning state")
                        .bind("number", get(tx, id).number())
                        .mapTo(StagedImport.State.class)
                        .findOne()
                        .orElseThrow(() -> Refusal.notFound("import", id)));
    }

    private static StagedImport requireOpen(StagedImport staged) {
        if (!staged.isOpen()) {
            throw Refusal.conflict("This import is under way or has ended, and can't be changed.");
        }
        return staged;
    }

    private static Refusal changed() {
        return Refusal.conflict("This import was changed in another window. Open it again to see how it stands.");
    }
}
