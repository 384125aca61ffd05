package interco.data.proposal;

import static java.util.Objects.requireNonNull;

import interco.access.Intent;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.data.log.Author;
import interco.data.log.Revision;
import interco.db.ArrayArgument;
import interco.db.Tx;
import interco.work.Job;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A change that waits for approval or for its date. The schema explains the columns. */
public record Proposal(
        UUID id,
        State state,
        Instant createdAt,
        String author,
        @Nullable String person,
        @Nullable UUID token,
        Author.Via via,
        @Nullable String note,
        @Nullable Long reverts,
        @Nullable String reason,
        @Nullable Instant effective,
        String summary,
        List<Long> tables,
        @Nullable Action action,
        @Nullable Long sourceId,
        @Nullable UUID origin,
        @Nullable String digest,
        @Nullable Long partyId,
        @Nullable String party,
        boolean maintained,
        @Nullable String approver,
        @Nullable String approverOrigin,
        @Nullable String comment,
        @Nullable Instant decidedAt,
        @Nullable String problem,
        @Nullable Long changeSet) {
    /** Applies those whose time has come, and looks again at those whose records have changed. */
    public static final Job JOB = new Job("proposals", 0);

    public static final Job MAIL = new Job("mail-proposals", 0);
    public static final String TELL_REQUESTER = "tell-requester";

    private static final UUID LAST_ID = new UUID(-1, -1);

    public enum State {
        PENDING,
        SCHEDULED,
        APPLIED,
        REJECTED,
        CANCELLED,
        OUTDATED
    }

    public boolean isOpen() {
        return state == State.PENDING || state == State.SCHEDULED;
    }

    public static Proposal get(Tx tx, String id) {
        return byId(tx, id, "");
    }

    /** Whoever decides on it takes this first, after the turn to write if that is needed. */
    public static Proposal lock(Tx tx, String id) {
        return byId(tx, id, " for no key update");
    }

    private static Proposal byId(Tx tx, String id, String lock) {
        return Ids.parse(id)
                .flatMap(uuid -> tx.query("select * from proposal where company_id = :company and id = :id" + lock)
                        .bind("id", uuid)
                        .mapTo(Proposal.class)
                        .findOne())
                .orElseThrow(() -> Refusal.notFound("proposal", id));
    }

    /** Newest first. */
    public static Slice<Proposal> list(Tx tx, @Nullable State state, Slice.Request page) {
        return page.cut(
                tx.planEach()
                        .query("""
                select * from proposal where company_id = :company and id < :after and (cast(:state as text) is null or state = :state)
                order by id desc limit :limit""")
                        .bind(
                                "after",
                                page.after() == null
                                        ? LAST_ID
                                        : Ids.parse(page.after()).orElseThrow(page::unknownCursor))
                        .bind("state", state == null ? null : Text.word(state))
                        .bind("limit", page.fetch())
                        .mapTo(Proposal.class)
                        .list(),
                Proposal::id);
    }

    public static long count(Tx tx, State state) {
        return tx.query("select count(*) from proposal where company_id = :company and state = :state")
                .bind("state", state)
                .mapTo(Long.class)
                .one();
    }

    /** The dated ones that can no longer be applied, until someone cancels them. */
    public static List<Proposal> missed(Tx tx) {
        return tx.query(
                        "select * from proposal where company_id = :company and state = 'outdated' and effective is not null and party_id is null order by id desc limit 20")
                .mapTo(Proposal.class)
                .list();
    }

    /** Those that have a change of a record, open or not. */
    public static List<Proposal> about(Tx tx, UUID record) {
        return tx.query("""
                select * from proposal where company_id = :company and id = any (array(
                    select proposal_id from proposal_record where company_id = :company and record_id = :record)) order by id""").bind("record", record).mapTo(Proposal.class).list();
    }

    public static Optional<Proposal> ofRequest(Tx tx, long party, UUID request) {
        return tx.query(
                        "select * from proposal where company_id = :company and party_id = :party and request_id = :request for no key update")
                .bind("party", party)
                .bind("request", request)
                .mapTo(Proposal.class)
                .findOne();
    }

    /** Has the open proposals for some records looked at again. */
    public static void noteChanged(Tx tx, List<Revision> revisions) {
        if (anyOpen(tx)
                && tx.update("""
                update proposal set recheck = true where company_id = :company and not recheck and state in ('pending', 'scheduled') and id = any (array(
                    select p.proposal_id from unnest(:ids) as changed (id), lateral (
                        select proposal_id from proposal_record where company_id = :company and record_id = changed.id offset 0) p))""")
                                .bind("ids", ArrayArgument.ofIds(revisions, Revision::id))
                                .execute()
                        > 0) {
            JOB.request(tx);
        }
    }

    /** As the transaction first found it. */
    static boolean anyOpen(Tx tx) {
        record Open(boolean any) {}
        return tx.local(
                        Open.class,
                        () -> tx.query(
                                        "select exists (select from proposal where company_id = :company and state in ('pending', 'scheduled')) as any")
                                .mapTo(Open.class)
                                .one())
                .any;
    }

    /** The approver is noted with it, so that an act is never done without one. */
    public static void applyAction(Tx tx, Intent.Granted granted) {
        Proposal proposal = lock(tx, granted.proposal().toString());
        if (proposal.state != State.PENDING
                && !(proposal.state == State.APPLIED && tx.now().equals(proposal.decidedAt))) {
            throw proposal.notOpen();
        }
        proposal.decide(tx, requireNonNull(granted.approver()), null, null);
        proposal.become(tx, State.APPLIED, null);
    }

    /** Not a source's, a sync's or a party's. */
    public boolean isPersonal() {
        return sourceId == null && partyId == null;
    }

    public String whyMissed() {
        return "A dated change can no longer be applied (%s). %s".formatted(summary, problem);
    }

    public Refusal notOpen() {
        return Refusal.conflict(
                "This proposal is %s%s".formatted(Text.word(state), problem == null ? " already." : ". " + problem));
    }

    public void decide(Tx tx, String by, @Nullable String origin, @Nullable String words) {
        tx.update(
                        "update proposal set approver = :by, approver_origin = :origin, comment = :words, decided_at = :now where company_id = :company and id = :id")
                .bind("by", by)
                .bind("origin", origin)
                .bind("words", words)
                .bind("id", id)
                .execute();
    }

    public void become(Tx tx, State next, @Nullable String why) {
        tx.update(
                        "update proposal set state = :state, problem = :problem, recheck = false, told = false where company_id = :company and id = :id")
                .bind("state", next)
                .bind("problem", why)
                .bind("id", id)
                .execute();
        (next == State.SCHEDULED ? JOB : MAIL).request(tx);
        if (partyId != null) {
            new Job(TELL_REQUESTER, partyId).request(tx);
        }
    }

    /** From here on history has its changes. */
    public void markApplied(Tx tx, @Nullable String asChangeSet) {
        become(tx, State.APPLIED, null);
        tx.update("update proposal set change_set = cast(:set as bigint) where company_id = :company and id = :id")
                .bind("set", asChangeSet)
                .bind("id", id)
                .execute();
        new ProposedChanges(tx, id).forget();
    }
}
