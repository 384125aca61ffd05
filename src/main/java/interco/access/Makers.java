package interco.access;

import interco.base.Refusal;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who has made each token and invitation, through any chain of tokens, so that those end with their maker. */
public final class Makers {
    /** The person at the start of the chain, if any, and the token that was used. */
    public record Maker(@Nullable Long makerId, @Nullable UUID makerToken) {}

    /** A token or an open invitation, in words. */
    public record Way(Kind kind, UUID id, String name, Role role) {
        @Override
        public String toString() {
            return kind.words + " " + name;
        }
    }

    public enum Kind {
        API_TOKEN("the API token", "Revoked an API token"),
        MEMBER_INVITATION("the invitation for", "Withdrew an invitation"),
        PARTY_INVITATION("the invitation to link for", "Withdrew a party's invitation");

        private final String words;
        private final String ending;

        Kind(String words, String ending) {
            this.words = words;
            this.ending = ending;
        }
    }

    /** An invitation is as strong as the admin who can make it. */
    private static final String WAYS = """
            select * from (
                select 'api-token' as kind, id, name, role, maker_id, maker_token from api_token where company_id = :company
                union all
                select 'member-invitation', id, invitee, 'admin', maker_id, maker_token from member_invitation
                where company_id = :company and expires_at > :now
                union all
                select 'party-invitation', id, coalesce(party, 'anyone with the invitation'), 'admin', maker_id, maker_token from party_invitation
                where company_id = :company and expires_at > :now and used_by is null) as ways
            where %s order by kind, name, id""";

    private Makers() {}

    /** It takes the lock on the set-up, so that nothing is made past its maker's end. */
    public static Maker of(Tx tx, Actor actor) {
        tx.lockSetup();
        Optional<Maker> maker = Optional.of(new Maker(null, null));
        if (actor.caller() instanceof Caller.Person person) {
            long id = person.account().id();
            maker = Optional.of(new Maker(id, null))
                    .filter(admin -> person.operator()
                            || Members.list(tx).stream()
                                    .anyMatch(member -> member.id() == id && member.role() == Role.ADMIN));
        } else if (actor.caller() instanceof Caller.Token token) {
            maker = tx.query(
                            "select maker_id, id as maker_token from api_token where company_id = :company and id = :id")
                    .bind("id", token.id())
                    .mapTo(Maker.class)
                    .findOne();
        }
        return maker.orElseThrow(
                () -> new Refusal(Refusal.Kind.FORBIDDEN, "You are no longer an admin of this company."));
    }

    /** What they have made, and the invitations that others have made for them. */
    public static List<Way> waysOf(Tx tx, Account account) {
        return tx.query(WAYS.formatted(
                        "maker_id = :id or (kind = 'member-invitation' and lower(name) in (:email, lower(:name)))"))
                .bindMethods(account)
                .mapTo(Way.class)
                .list();
    }

    /** Ends those that give more than the role which the person has left, if any. */
    static List<Way> endAbove(Tx tx, Caller author, Account account, @Nullable Role left) {
        return end(
                tx,
                author,
                waysOf(tx, account).stream()
                        .filter(way -> left == null || !left.covers(way.role))
                        .toList());
    }

    /** What a token has made. Its tokens go on where it is replaced by one of them, or revokes itself. */
    static void endWith(Tx tx, Caller author, UUID token) {
        end(
                tx,
                author,
                descendsFrom(tx, author, token)
                        ? madeBy(tx, token).stream()
                                .filter(way -> way.kind != Kind.API_TOKEN)
                                .toList()
                        : madeThrough(tx, token));
        tx.update("""
                        update api_token set maker_token = (select maker_token from api_token where company_id = :company and id = :id)
                        where company_id = :company and maker_token = :id""").bind("id", token).execute();
    }

    /** Whether the caller is this token, or one that was made through it. */
    static boolean descendsFrom(Tx tx, Caller caller, UUID token) {
        return caller instanceof Caller.Token calling
                && (token.equals(calling.id())
                        || madeThrough(tx, token).stream().anyMatch(way -> way.id.equals(calling.id())));
    }

    private static List<Way> madeThrough(Tx tx, UUID token) {
        List<Way> made = new ArrayList<>(madeBy(tx, token));
        for (int i = 0; i < made.size(); i++) {
            made.addAll(made.get(i).kind == Kind.API_TOKEN ? madeBy(tx, made.get(i).id) : List.of());
        }
        return made;
    }

    public static List<Way> madeBy(Tx tx, UUID token) {
        return tx.query(WAYS.formatted("maker_token = :id"))
                .bind("id", token)
                .mapTo(Way.class)
                .list();
    }

    private static List<Way> end(Tx tx, Caller author, List<Way> ways) {
        for (Way way : ways) {
            tx.update("delete from %s where company_id = :company and id = :id"
                            .formatted(way.kind.name().toLowerCase(Locale.ROOT)))
                    .bind("id", way.id)
                    .execute();
            Audit.record(tx, author, way.kind.ending, way.name);
        }
        return ways;
    }
}
