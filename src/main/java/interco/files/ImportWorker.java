package interco.files;

import interco.base.Json;
import interco.base.Refusal;
import interco.data.proposal.Deferred;
import interco.db.Database;
import interco.db.Tx;
import interco.files.read.Scratch;
import interco.limit.Busy;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks and applies staged imports, and forgets them when they are old. An import is marked done in the transaction
 * that writes it, so one that a crash cuts short starts again and none is applied twice.
 */
public final class ImportWorker {
    private static final Logger LOG = LoggerFactory.getLogger(ImportWorker.class);
    private static final int MOST_ATTEMPTS = 5;
    private static final Duration PROGRESS_EVERY = Duration.ofMillis(500);

    private record Attempt(Requester requester, int attempts) {}

    /** It would make other changes than its review showed. */
    private static final class Outdated extends RuntimeException {}

    private final Database database;
    private final Importer importer;

    public ImportWorker(Database database, Importer importer) {
        this.database = database;
        this.importer = importer;
    }

    public void register(Workers workers) {
        workers.handle(StagedImports.JOB, this::step);
    }

    private Next step(int company, long number) {
        StagedImport staged = database.in(company, tx -> {
                    tx.update(
                                    "delete from import where company_id = :company and created_at <= :old and state not in ('checking', 'applying')")
                            .bind("old", tx.now().minus(StagedImports.KEPT))
                            .execute();
                    return tx.query("select * from import where company_id = :company and number = :number")
                            .bind("number", number)
                            .mapTo(StagedImport.class)
                            .findOne();
                })
                .orElse(null);
        if (staged == null) {
            return Next.DONE;
        }
        if (staged.isRunning()) {
            Importer.drawMemory(staged.size());
            if (!run(company, staged)) {
                return Next.RETRY;
            }
        }
        return Next.in(Duration.between(database.now(), staged.createdAt().plus(StagedImports.KEPT)));
    }

    /** False where other work was in the way, and it should be tried again. */
    private boolean run(int company, StagedImport staged) {
        Attempt attempt = database.in(
                        company,
                        tx -> tx.query(
                                        "update import set attempts = attempts + 1 where company_id = :company and number = :number returning requester, attempts")
                                .bind("number", staged.number())
                                .mapTo(Attempt.class)
                                .findOne())
                .orElse(null);
        if (attempt == null) {
            return true;
        }
        try (Findings findings = new Findings()) {
            if (attempt.attempts > MOST_ATTEMPTS) {
                fail(
                        company,
                        staged,
                        findings,
                        new Refusal(
                                Refusal.Kind.UNAVAILABLE,
                                "The import was cut short %d times, and nothing was imported. The server's log tells why."
                                        .formatted(MOST_ATTEMPTS)));
                return true;
            }
            boolean dryRun = staged.state() == StagedImport.State.CHECKING;
            try (Scratch file = database.in(
                            company, tx -> ImportFiles.fetch(tx, staged.number(), ImportFiles.Part.UPLOAD));
                    Progress progress = new Progress(company, staged, findings)) {
                ImportReport report = importer.run(
                        attempt.requester, file, staged.choices(), staged.survey(), dryRun, findings, progress);
                boolean failed = report.isBlocked(staged.choices()) && !(dryRun && staged.guided());
                if (failed || dryRun) {
                    database.run(company, tx -> {
                        if (end(
                                tx,
                                staged,
                                failed ? StagedImport.State.FAILED : StagedImport.State.CHECKED,
                                report,
                                failed ? report.refusal(staged.choices()) : null,
                                findings)) {
                            tx.update(
                                            "update import set reviewed = :reviewed where company_id = :company and number = :number")
                                    .bind("reviewed", progress.changes)
                                    .bind("number", staged.number())
                                    .execute();
                        }
                    });
                }
            } catch (Busy busy) {
                database.run(
                        company,
                        tx -> tx.update(
                                        "update import set attempts = attempts - 1 where company_id = :company and number = :number")
                                .bind("number", staged.number())
                                .execute());
                throw busy;
            } catch (Deferred proposed) {
                // It was marked as done along with its proposal.
            } catch (Outdated outdated) {
                database.run(company, tx -> checkAgain(tx, staged));
            } catch (Refusal refusal) {
                if (refusal.kind() == Refusal.Kind.UNAVAILABLE && attempt.attempts < MOST_ATTEMPTS) {
                    return false;
                }
                fail(company, staged, findings, refusal);
            }
            return true;
        }
    }

    private static void checkAgain(Tx tx, StagedImport staged) {
        tx.update("""
                update import set revision = revision + 1, state = 'checking', progress = 0, attempts = 0, outdated = true,
                    choices = cast(:choices as jsonb)
                where company_id = :company and number = :number and revision = :revision and state = 'applying'""")
                .bind("choices", Json.write(staged.choices().only(name -> !name.equals("skipBadRows"))))
                .bind("number", staged.number())
                .bind("revision", staged.revision())
                .execute();
        new Job(StagedImports.JOB, staged.number()).request(tx);
    }

    private void fail(int company, StagedImport staged, Findings findings, Refusal refusal) {
        database.in(company, tx -> end(tx, staged, StagedImport.State.FAILED, null, refusal, findings));
    }

    /** False where the import has been discarded, or another server has ended it. */
    private static boolean end(
            Tx tx,
            StagedImport staged,
            StagedImport.State state,
            @Nullable ImportReport report,
            @Nullable Refusal refusal,
            Findings findings) {
        boolean ours = tx.update("""
                update import set state = :state, progress = 100, report = :report, problem = :problem
                where company_id = :company and number = :number and revision = :revision and state = :running""")
                        .bind("number", staged.number())
                        .bind("revision", staged.revision())
                        .bind("running", staged.state())
                        .bind("state", state)
                        .bind("report", report == null ? null : Json.write(report))
                        .bind("problem", refusal == null ? null : Json.write(StagedImport.Problem.of(refusal)))
                        .execute()
                == 1;
        if (ours && report != null) {
            findings.files().forEach((part, file) -> ImportFiles.store(tx, staged.number(), part, file));
        }
        if (ours && (state == StagedImport.State.DONE || !staged.guided())) {
            ImportFiles.drop(tx, staged.number(), ImportFiles.Part.UPLOAD);
        }
        return ours;
    }

    /** Reports from a thread of its own, since what the import's transaction writes is not seen before its end. */
    private final class Progress implements Importer.Watcher, AutoCloseable {
        private final ScheduledExecutorService reporter = Executors.newSingleThreadScheduledExecutor();
        private final int company;
        private final StagedImport staged;
        private final Findings findings;
        private volatile int percent;
        private volatile boolean unwanted;
        private long changes;

        @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
        Progress(int company, StagedImport staged, Findings findings) {
            this.company = company;
            this.staged = staged;
            this.findings = findings;
            reporter.scheduleWithFixedDelay(
                    this::report, PROGRESS_EVERY.toMillis(), PROGRESS_EVERY.toMillis(), TimeUnit.MILLISECONDS);
        }

        private void report() {
            try {
                unwanted = database.in(company, tx -> {
                    return tx.update(
                                            "update import set progress = :percent where company_id = :company and number = :number and revision = :revision and state = :running")
                                    .bind("percent", Math.min(percent, 99))
                                    .bind("number", staged.number())
                                    .bind("revision", staged.revision())
                                    .bind("running", staged.state())
                                    .execute()
                            == 0;
                });
            } catch (RuntimeException e) {
                LOG.debug("An import's progress was not recorded.", e);
            }
        }

        @Override
        public void progress(int reached) {
            percent = reached;
            if (unwanted) {
                throw discarded();
            }
        }

        @Override
        public void changing(long print, boolean doubted) {
            changes = print;
            if (staged.guided()
                    && staged.state() == StagedImport.State.APPLYING
                    && (doubted || print != staged.reviewed())) {
                throw new Outdated();
            }
        }

        @Override
        public void applied(Tx tx, ImportReport report) {
            if (!end(tx, staged, StagedImport.State.DONE, report, null, findings)) {
                throw discarded();
            }
        }

        private static Refusal discarded() {
            return Refusal.conflict("The import was discarded.");
        }

        @Override
        public void close() {
            reporter.shutdown();
        }
    }
}
