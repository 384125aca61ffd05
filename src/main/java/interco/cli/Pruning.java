package interco.cli;

import interco.data.log.ChangeLog;
import interco.data.write.HistoryPruning;
import interco.data.table.Table;
import interco.data.write.Writer;
import interco.db.Database;
import interco.db.Tx;
import interco.delivery.PushPruning;
import interco.document.Documents;
import interco.publish.Topic;
import interco.publish.TopicMessages;
import interco.subscribe.Subscription;
import interco.endpoint.Endpoint;
import interco.source.SourcePruning;
import interco.work.Housekeeping;
import interco.work.Workers;
import java.time.Instant;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Gives each package's pruning its time limit. */
final class Pruning {
    private Pruning() {}

    static void register(Workers workers, Database database, Writer writer, Housekeeping.Retention retention) {
        Stream<IntPredicate> logs = Stream.<BiPredicate<Tx, Instant>>of(
                        TopicMessages::prune,
                        Subscription::pruneMessages,
                        SourcePruning::prune,
                        PushPruning::prune,
                        Documents::prune)
                .map(pruner -> company ->
                        database.in(company, tx -> pruner.test(tx, tx.now().minus(retention.messages()))));
        IntPredicate history = company -> {
            Instant before = database.now().minus(retention.history());
            return database.in(company, tx -> HistoryPruning.isDue(tx, before))
                    && writer.write(
                            company,
                            writing -> HistoryPruning.prune(
                                    writing,
                                    before,
                                    Math.min(Topic.firstUnread(writing.tx()), firstUnsent(writing.tx()))));
        };
        Housekeeping.register(workers, Stream.concat(logs, Stream.of(history)).toList());
    }

    private static long firstUnsent(Tx tx) {
        return Endpoint.all(tx).stream()
                .flatMap(endpoint -> ChangeLog.numbers(
                        tx,
                        endpoint.tables(tx).stream().map(Table::id).toList(),
                        endpoint.logPosition(),
                        Long.MAX_VALUE,
                        1)
                        .stream())
                .min(Long::compare)
                .orElse(Long.MAX_VALUE);
    }
}
