package interco.party;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.access.Companies;
import interco.base.Codes;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Tx;
import interco.work.Job;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Another company as this one knows it. Grants bind to its id, so a later party with its code inherits nothing. */
public record Party(
        long id,
        String code,
        String name,
        String transfer,
        String address,
        String peer,
        String link,
        boolean linked,
        List<String> groups,
        boolean visible) {
    /** Raised when a party is linked, unlinked, regrouped or removed. */
    public static final String SIGNAL = "parties";

    /** Either {@code company} or {@code invitation} makes the link; a later call needs neither. */
    @JsonIgnoreProperties({"code", "name", "transfer", "linked"})
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Spec(
            @Nullable String company,
            @Nullable String invitation,
            @Nullable List<String> groups,
            @Nullable Boolean visible) {}

    public Spec spec() {
        return new Spec(null, null, groups, visible);
    }

    Broker.Route route() {
        return new Broker.Route(transfer, address, peer, link);
    }

    public <Q, R> R call(Broker broker, Protocol.Operation<Q, R> operation, Q request) {
        if (!linked) {
            throw new CallFailure(CallFailure.Kind.NOT_LINKED, "The link with %s has ended.".formatted(name));
        }
        return broker.call(route(), operation, request);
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

    /** The linked party that a call comes from, if it came by that party's own transfer. */
    public static Optional<Party> calling(Tx tx, String transfer, String link) {
        return tx.query(
                        "select * from party where company_id = :company and link = :link and transfer = :transfer and linked")
                .bind("link", link)
                .bind("transfer", transfer)
                .mapTo(Party.class)
                .findOne();
    }

    static Optional<Party> byPeer(Tx tx, String peer) {
        return tx.query("select * from party where company_id = :company and peer = :peer")
                .bind("peer", peer)
                .mapTo(Party.class)
                .findOne();
    }

    static String freeCode(Tx tx, String proposed) {
        return Codes.isValid(proposed) && find(tx, proposed).isEmpty()
                ? proposed
                : Codes.from(proposed, '-', taken -> find(tx, taken).isPresent());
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
    static boolean link(Tx tx, String code, String name, Broker.Route route) {
        tx.lockSetup();
        checkFree(tx, code, route.peer());
        Job.raise(tx, SIGNAL);
        return tx.update("""
                insert into party (company_id, code, name, transfer, address, peer, link, linked)
                values (:company, :code, :name, :transfer, :address, :peer, :link, true)
                on conflict (company_id, code) do update
                    set name = excluded.name, transfer = excluded.transfer, address = excluded.address,
                        link = excluded.link, linked = true
                    where not party.linked or party.link <> excluded.link""")
                        .bind("code", code)
                        .bind("name", name)
                        .bindMethods(route)
                        .execute()
                > 0;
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
}
