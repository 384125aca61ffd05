package interco.party;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.access.Audit;
import interco.access.Companies;
import interco.base.Codes;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.Channels;
import interco.broker.Protocol;
import interco.db.Tx;
import interco.work.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Another company as this one knows it. Grants bind to its id, so a later party with its code inherits nothing. The schema explains the columns. */
public record Party(
        int companyId,
        long id,
        String code,
        String name,
        String transfer,
        String address,
        String peer,
        boolean linked,
        List<String> groups,
        boolean visible,
        String secret,
        String secretHash,
        @Nullable String nextSecret,
        @Nullable Instant rotatedAt,
        @Nullable Instant contactAt,
        boolean failing,
        @Nullable String problem,
        @Nullable Instant problemAt,
        @Nullable Instant quietUntil) {
    /** Raised when a party is linked, unlinked, regrouped or removed. */
    public static final String SIGNAL = "parties";

    /** Either {@code company} or {@code invitation} makes the link; a later call needs neither. */
    @JsonIgnoreProperties({"code", "name", "transfer", "linked", "address", "lastContact", "failing", "lastError"})
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Spec(
            @Nullable String company,
            @Nullable String invitation,
            @Nullable List<String> groups,
            @Nullable Boolean visible) {}

    public Spec spec() {
        return new Spec(null, null, groups, visible);
    }

    public boolean isRemote() {
        return !transfer.equals(Broker.LOOPBACK);
    }

    public boolean canBeCalled() {
        return !address.isEmpty();
    }

    /** As far as is known without calling it. */
    public boolean isReachable() {
        return linked && canBeCalled() && !failing;
    }

    /** How much longer it has asked not to be called. */
    public Optional<Duration> quietFor(Instant now) {
        return Optional.ofNullable(quietUntil).filter(now::isBefore).map(until -> Duration.between(now, until));
    }

    @Override
    public String toString() {
        return code;
    }

    /** The linked parties that a transfer reaches, by name. */
    public static List<String> reachedBy(Tx tx, String transfer) {
        return all(tx).stream()
                .filter(party -> party.linked && party.transfer.equals(transfer))
                .map(Party::name)
                .toList();
    }

    public static List<Party> all(Tx tx) {
        return tx.query("select * from party where company_id = :company order by lower(name), id")
                .mapTo(Party.class)
                .list();
    }

    public static Optional<Party> find(Tx tx, @Nullable String code) {
        return tx.query("select * from party where company_id = :company and code = :code")
                .bind("code", code != null && Codes.isValid(code) ? code : "")
                .mapTo(Party.class)
                .findOne();
    }

    public static Party get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("party", code));
    }

    public static Optional<Party> byId(Tx tx, long id) {
        return tx.query("select * from party where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(Party.class)
                .findOne();
    }

    public static Optional<Party> byPeer(Tx tx, String peer) {
        return tx.query("select * from party where company_id = :company and peer = :peer")
                .bind("peer", peer)
                .mapTo(Party.class)
                .findOne();
    }

    /** One that no party has, and that no open invitation has reserved. */
    static String freeCode(Tx tx, String proposed) {
        List<Invitations.Open> open = Invitations.list(tx);
        Predicate<String> taken = code ->
                find(tx, code).isPresent() || open.stream().anyMatch(invitation -> code.equals(invitation.party()));
        return Codes.isValid(proposed) && !taken.test(proposed) ? proposed : Codes.from(proposed, '-', taken);
    }

    /** Refuses a code that is another company's, or a company that has another code. */
    static void checkFree(Tx tx, String code, String peer) {
        Optional<Party> other = find(tx, code)
                .filter(party -> !party.peer.equals(peer))
                .or(() -> byPeer(tx, peer).filter(party -> !party.code.equals(code)));
        if (other.isPresent()) {
            throw Refusal.conflict("%s already knows %s as the party %s."
                    .formatted(Companies.current(tx).name(), other.get().name, Text.quote(other.get().code)));
        }
    }

    /** Stores a link, new or renewed. Tells whether that changed anything. */
    static boolean link(Tx tx, Credentials credentials, String code, String name, Channels.Route route) {
        tx.lockSetup();
        checkFree(tx, code, route.peer());
        Job.raise(tx, SIGNAL);
        return tx.update("""
                insert into party (company_id, code, name, transfer, address, peer, secret, secret_hash, linked, contact_at)
                values (:company, :code, :name, :transfer, :address, :peer, :secret, :hash, true, :now)
                on conflict (company_id, code) do update
                set name = excluded.name, transfer = excluded.transfer, address = excluded.address, secret = excluded.secret,
                    secret_hash = excluded.secret_hash, next_secret = null, next_hash = null, old_hash = null, rotated_at = null,
                    linked = true, failing = false, quiet_until = null, contact_at = :now
                where not party.linked or party.secret_hash <> excluded.secret_hash""")
                        .bind("code", code)
                        .bind("name", name)
                        .bindMethods(route)
                        .bind("secret", credentials.seal(tx, route.transfer(), route.link()))
                        .bind("hash", Ids.hash(route.link()))
                        .execute()
                > 0;
    }

    boolean isKnownAs(Protocol.Introduction who) {
        return who.name().equals(name) && who.address().equals(address);
    }

    /** Takes what the party says of its own name and address. */
    void update(Tx tx, Protocol.Introduction news) {
        tx.update(
                        "update party set name = :name, address = :address, failing = false where company_id = :company and id = :id")
                .bindMethods(news)
                .bind("id", id)
                .execute();
        Audit.recordParty(tx, name, "Gave a new name or address", news.name() + " " + news.address());
        Job.raise(tx, SIGNAL);
    }

    void arrange(Tx tx, List<String> newGroups, boolean nowVisible) {
        tx.update("update party set groups = :groups, visible = :visible where company_id = :company and id = :id")
                .bindArray("groups", String.class, newGroups)
                .bind("visible", nowVisible)
                .bind("id", id)
                .execute();
        Job.raise(tx, SIGNAL);
    }

    void unlink(Tx tx) {
        tx.update("update party set linked = false where company_id = :company and id = :id")
                .bind("id", id)
                .execute();
        Job.raise(tx, SIGNAL);
    }

    static List<String> checkGroups(Faults faults, @Nullable List<String> groups) {
        return requireNonNullElse(groups, List.<String>of()).stream()
                .map(group -> faults.code("groups", group))
                .distinct()
                .sorted()
                .toList();
    }

    /** As it would be, for a preview. */
    public Party inGroups(List<String> others) {
        return new Party(
                companyId,
                id,
                code,
                name,
                transfer,
                address,
                peer,
                linked,
                others,
                visible,
                secret,
                secretHash,
                nextSecret,
                rotatedAt,
                contactAt,
                failing,
                problem,
                problemAt,
                quietUntil);
    }
}
