package interco.bulk;

import static java.util.Objects.requireNonNull;

import interco.announce.Announcement;
import interco.data.log.Change;
import interco.data.proposal.ProposedChanges;
import interco.data.table.Table;
import interco.db.Tx;
import interco.endpoint.Endpoint;
import interco.publish.Recipients;
import interco.sync.state.Sync;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gathers who would get some changes: subscribers, syncs, endpoints and announcements. */
public final class Audience {
    private final Tx tx;
    private final Set<String> parties = new TreeSet<>();
    private final Set<String> systems = new TreeSet<>();
    private final Set<Long> tables = new HashSet<>();

    public Audience(Tx tx) {
        this.tx = tx;
    }

    public void add(Table table, List<Change> changes) {
        parties.addAll(Recipients.of(
                tx,
                changes.stream()
                        .map(change -> new ProposedChanges.Line(table, change))
                        .toList(),
                parties));
        add(table);
    }

    /** The outside systems that a table is written to. */
    public void add(Table table) {
        if (tables.add(table.id())) {
            Sync.on(tx, table).stream()
                    .filter(sync -> sync.direction().writes())
                    .forEach(sync -> systems.add(sync.title()));
            Endpoint.all(tx).stream()
                    .filter(endpoint -> requireNonNull(endpoint.spec().tables()).contains(table.code()))
                    .forEach(endpoint -> systems.add("the endpoint " + endpoint.name()));
            Announcement.all(tx).stream()
                    .filter(one -> one.table().id() == table.id())
                    .forEach(one -> systems.add(one.title()));
        }
    }

    public List<String> names() {
        return Stream.concat(parties.stream(), systems.stream()).toList();
    }
}
