package interco.monitor;

import interco.access.Companies;
import interco.access.Company;
import interco.base.Slice;
import interco.base.Text;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.record.RecordCounts;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.document.Documents;
import interco.party.Party;
import interco.publish.Register;
import interco.publish.Topic;
import interco.subscribe.Subscription;
import interco.sync.state.SyncStatus;
import java.util.List;
import java.util.stream.Stream;

/** How a company's sharing stands, with what needs a person first. */
public record Dashboard(
        Company company,
        List<Task> tasks,
        List<Subscription.Status> subscriptions,
        List<Published> topics,
        List<SyncStatus> syncs,
        List<Table> tables,
        long records,
        int parties,
        List<ChangeSet> recent,
        List<Documents.Pile> unrouted) {
    private static final int RECENT = 5;

    /** Something to see to, the next step, and the page for it within the company. */
    public record Task(String text, String step, String path, Cause cause) {
        public boolean urgent() {
            return cause.isUrgent();
        }
    }

    public record Published(Topic topic, List<Register.Line> register) {
        public long behind() {
            return register.stream()
                    .filter(line -> line.offered() && (line.behind() > 0 || line.loading()))
                    .count();
        }

        public long held() {
            return register.stream().mapToLong(Register.Line::held).sum();
        }

        public static List<Published> all(Tx tx) {
            return Topic.all(tx).stream()
                    .map(topic -> new Published(topic, Register.lines(tx, topic)))
                    .toList();
        }
    }

    public static Dashboard of(Tx tx) {
        List<Subscription.Status> subscriptions = Subscription.all(tx).stream()
                .map(subscription -> subscription.status(tx))
                .toList();
        List<Published> topics = Published.all(tx);
        List<SyncStatus> syncs = SyncStatus.all(tx);
        Documents.Trouble trouble = Documents.trouble(tx);
        List<Task> tasks = Tasks.all(tx, subscriptions, topics, syncs, trouble);
        return new Dashboard(
                Companies.current(tx),
                tasks,
                subscriptions,
                topics,
                syncs,
                Catalog.of(tx).all(),
                RecordCounts.of(tx).total(),
                (int) Party.all(tx).stream().filter(Party::linked).count(),
                History.changeSets(tx, History.Search.ALL, Slice.Request.first(RECENT))
                        .items(),
                trouble.unrouted());
    }

    /** All that needs a person, for a page that has no room for each pile of unrouted documents. */
    public List<Task> allTasks() {
        long count = unrouted.stream().mapToLong(Documents.Pile::count).sum();
        return count == 0
                ? tasks
                : Stream.concat(
                                tasks.stream(),
                                Stream.of(new Task(
                                        "%s could not be routed.".formatted(Text.count(count, "document")),
                                        "See why",
                                        "/documents?state=unrouted",
                                        Cause.DOCUMENTS)))
                        .toList();
    }

    public long count(Subscription.State state) {
        return subscriptions.stream().filter(status -> status.state() == state).count();
    }
}
