package interco.agreement.check;

import interco.agreement.compare.Counts;
import interco.agreement.compare.Survey;
import interco.agreement.compare.TableComparison;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.AgreementCalls;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activity;
import interco.party.Calls;
import interco.party.Party;
import interco.publish.DueTable;
import interco.publish.Register;
import interco.publish.Topic;
import interco.work.Workers;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One check of some cells. A few subscribers are asked at once, so that one that is slow to answer delays the others little. */
final class Check {
    /** Fewer than a company's share of database connections. */
    private static final int AT_ONCE = 3;

    private final Database database;
    private final Broker broker;
    private final Calls calls;
    private final int company;
    private final Map<List<Object>, Survey> surveys = new ConcurrentHashMap<>();
    private final Instant start;
    private final Set<String> known = ConcurrentHashMap.newKeySet();
    private final Set<String> registered = new HashSet<>();

    Check(Database database, Broker broker, Calls calls, int company) {
        this.database = database;
        this.broker = broker;
        this.calls = calls;
        this.company = company;
        start = database.now();
        database.in(company, Matrix::of).cells().forEach(cell -> known.add(cell.path()));
        database.run(
                company,
                tx -> Topic.all(tx)
                        .forEach(topic -> Register.lines(tx, topic)
                                .forEach(line -> registered.add(line.party() + "/" + topic.code()))));
    }

    void run(List<Cell> cells) {
        Activity.describe("The check of agreement");
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            List<CompletableFuture<Void>> parties = cells.stream()
                    .collect(Collectors.groupingBy(Cell::party, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(own -> CompletableFuture.runAsync(() -> checkParty(own), threads))
                    .toList();
            for (int done = 0; done < parties.size(); done++) {
                Activity.progress(
                        "%s of %s done".formatted(Text.number(done), Text.count(parties.size(), "subscriber")));
                CompletableFuture<Void> party = parties.get(done);
                Workers.await(() -> Optional.ofNullable(party.join()));
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            threads.shutdownNow();
        }
    }

    /** A party that has failed to answer is not waited for again. */
    private void checkParty(List<Cell> cells) {
        String silent = null;
        for (Cell cell : cells) {
            try (Activity activity = database.activities().request(false, () -> false)) {
                Activity.enter(company);
                Activity.describe("The check of " + cell.title());
                try {
                    if (silent == null) {
                        check(cell);
                    } else {
                        fail(cell, silent);
                    }
                } catch (CallFailure failure) {
                    silent = failure.kind().isOfTheLink() ? explain(failure) : null;
                    if (failure.kind() == CallFailure.Kind.NOT_OFFERED
                            && !registered.contains(cell.party() + "/" + cell.topic())) {
                        database.run(company, tx -> Results.forget(tx, cell));
                    } else {
                        fail(cell, explain(failure));
                    }
                } catch (Refusal refusal) {
                    fail(cell, refusal.detail());
                }
            }
        }
    }

    private static String explain(CallFailure failure) {
        return failure.kind() == CallFailure.Kind.UNSUPPORTED
                ? "It runs an earlier release of Interco, or another program, that can't be checked. Its operator must upgrade it."
                : failure.detail();
    }

    /** A party that is not known to subscribe gets no cell by failing to answer. */
    private void fail(Cell cell, String problem) {
        if (known.contains(cell.path())) {
            database.run(
                    company, tx -> Results.save(tx, cell, new Result(start, problem, Counts.NONE, null), List.of()));
        }
    }

    private void check(Cell cell) {
        Party party = database.in(company, tx -> Party.get(tx, cell.party()));
        Table table = database.in(company, tx -> Catalog.of(tx).get(cell.table()));
        if (party.quietFor(database.now()).isPresent()) {
            throw Refusal.conflict("It has asked not to be called for a while.");
        }
        Function<Tx, DueTable> due = tx -> DueTable.of(tx, cell.topic(), party.id(), table.id());
        List<Object> identity =
                database.in(company, tx -> party.linked() ? due.apply(tx).identity() : List.of());
        AgreementCalls.TableStatus status =
                calls.to(party, Protocol.GET_TABLE_STATUS, new AgreementCalls.TableName(cell.topic(), cell.table()));
        known.add(cell.path());
        if (!status.taken()) {
            database.run(
                    company, tx -> Results.save(tx, cell, new Result(start, null, Counts.NONE, status), List.of()));
            return;
        }
        TableComparison comparison = new TableComparison(
                database,
                broker,
                calls,
                new TableComparison.Subject(party, cell.topic(), table, status.pace()),
                surveys.computeIfAbsent(
                        identity, unseen -> database.snapshot(company, tx -> Survey.of(tx, due.apply(tx)))));
        Result result = new Result(start, null, comparison.run(), status);
        database.run(company, tx -> Results.save(tx, cell, result, comparison.findings()));
    }
}
