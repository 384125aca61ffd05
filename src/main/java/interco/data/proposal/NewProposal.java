package interco.data.proposal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.access.Caller;
import interco.access.People;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Text;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Stores a proposal. Its summary names no record, so that an erasure need not touch it. */
public final class NewProposal {
    private final Tx tx;
    private final UUID id = Ids.next();
    private final Map<Change.Event, Long> counts = new EnumMap<>(Change.Event.class);
    private final Set<Long> tables = new LinkedHashSet<>();
    private final Set<Table> reached = new LinkedHashSet<>();
    private int batches;

    private NewProposal(Tx tx) {
        this.tx = tx;
    }

    public static NewProposal by(Tx tx, Author author) {
        NewProposal proposal = new NewProposal(tx);
        Caller caller = author.caller();
        tx.update("""
                insert into proposal (company_id, id, state, created_at, author, person, token, via, note, reverts, reason, effective, summary, tables)
                values (:company, :id, 'pending', :now, :author, :person, :token, :via, :note, :reverts, :reason, :effective, '', '{}')""")
                .bind("id", proposal.id)
                .bind("author", author.name())
                .bind("person", caller == null ? null : People.of(tx, caller))
                .bindByType("token", caller instanceof Caller.Token token ? token.id() : null, UUID.class)
                .bind("via", author.via())
                .bind("note", author.note())
                .bind("reverts", author.reverts())
                .bind("reason", author.intent().reason())
                .bind("effective", author.intent().effective())
                .execute();
        Proposal.MAIL.request(tx);
        return proposal;
    }

    /** Asking for the same again, as a set-up file that is applied twice does, makes no second one. */
    static UUID of(Tx tx, Author author, Action action) {
        return tx.query(
                        "select id from proposal where company_id = :company and state = 'pending' and person = :person and action = :action limit 1")
                .bind("person", People.of(tx, requireNonNull(author.caller())))
                .bind("action", Json.write(action))
                .mapTo(UUID.class)
                .findOne()
                .orElseGet(() -> by(tx, author).holding(action));
    }

    private UUID holding(Action action) {
        tx.update(
                        "update proposal set action = :action, summary = :summary, tables = :tables where company_id = :company and id = :id")
                .bind("action", Json.write(action))
                .bind("summary", action.summary())
                .bindArray("tables", Long.class, action.tables())
                .bind("id", id)
                .execute();
        return id;
    }

    /** What only follows a rename follows it again by itself. */
    public NewProposal add(long table, List<Change> all) {
        List<Change> changes = all.stream()
                .filter(change -> !change.carried() && change.event() != Change.Event.NONE)
                .toList();
        if (!changes.isEmpty()) {
            new ProposedChanges(tx, id).add(batches++, table, changes);
            tables.add(table);
            Catalog.of(tx)
                    .find(table)
                    .filter(found -> changes.stream()
                            .anyMatch(change -> change.event() == Change.Event.UPDATED
                                    && !found.keyOf(change.values()).equals(found.keyOf(change.oldValues()))))
                    .ifPresent(renamed -> reached.addAll(Approval.guardingKeysOf(Catalog.of(tx), renamed)));
            changes.forEach(change -> counts.merge(change.event(), 1L, Long::sum));
        }
        return this;
    }

    NewProposal forOffer(long source, UUID origin, String digest) {
        tx.update("""
                update proposal set source_id = :source, origin = :origin, digest = :digest,
                    person = (select keeper from source where company_id = :company and id = :source)
                where company_id = :company and id = :id""")
                .bind("source", source)
                .bind("origin", origin)
                .bind("digest", digest)
                .bind("id", id)
                .execute();
        return this;
    }

    /** A maintainer's is due at once. */
    public NewProposal forRequest(long partyId, String party, UUID request, boolean maintained) {
        tx.update("""
                update proposal set party_id = :partyId, party = :party, request_id = :request, maintained = :maintained,
                    effective = case when :maintained then cast(:now as timestamptz) end
                where company_id = :company and id = :id""")
                .bind("partyId", partyId)
                .bind("party", party)
                .bind("request", request)
                .bind("maintained", maintained)
                .bind("id", id)
                .execute();
        return this;
    }

    /** One that needs no approval waits only for its date. */
    public UUID finish(boolean needsApproval) {
        String summary = "%s: %s"
                        .formatted(
                                Text.some(tables.stream()
                                        .flatMap(table -> Catalog.of(tx).find(table).stream())
                                        .map(Table::name)
                                        .toList()),
                                counts.entrySet().stream()
                                        .map(count -> Text.number(count.getValue()) + " to "
                                                + switch (count.getKey()) {
                                                    case CREATED -> "create";
                                                    case UPDATED -> "change";
                                                    default -> "delete";
                                                })
                                        .collect(joining(", ")))
                + (reached.isEmpty()
                        ? ""
                        : ", with new keys that are carried over to "
                                + Text.some(reached.stream()
                                        .map(Table::name)
                                        .distinct()
                                        .toList()));
        reached.forEach(table -> tables.add(table.id()));
        tx.update(
                        "update proposal set state = :state, summary = :summary, tables = :tables where company_id = :company and id = :id")
                .bind("state", needsApproval ? Proposal.State.PENDING : Proposal.State.SCHEDULED)
                .bind("summary", summary)
                .bindArray("tables", Long.class, tables)
                .bind("id", id)
                .execute();
        if (!needsApproval) {
            Proposal.JOB.request(tx);
        }
        return id;
    }
}
