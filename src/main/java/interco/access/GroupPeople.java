package interco.access;

import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** People across the companies that one administers. Nobody shows here who is a member of none of those. */
public final class GroupPeople {
    /** Their role in each company that they belong to, by its code. */
    public record Person(Account account, Map<String, Role> roles) {}

    private final Database database;
    private final Companies companies;
    private final Members members;

    public GroupPeople(Database database, Companies companies, Members members) {
        this.database = database;
        this.companies = companies;
        this.members = members;
    }

    public List<Actor> administered(Caller caller) {
        return companies.of(caller).stream()
                .filter(actor -> actor.can(Permission.GRANT_ACCESS))
                .toList();
    }

    public List<Actor> chosen(Caller caller, List<String> codes) {
        List<Actor> chosen = codes.stream()
                .distinct()
                .map(code -> companies.enter(caller, code))
                .toList();
        chosen.forEach(actor -> actor.require(Permission.GRANT_ACCESS));
        return chosen;
    }

    public List<Person> all(Caller caller) {
        Map<Long, Person> people = new HashMap<>();
        for (Actor actor : administered(caller)) {
            database.in(actor.companyId(), Members::list)
                    .forEach(member -> people.computeIfAbsent(
                                    member.id(), id -> new Person(member.account(), new HashMap<>()))
                            .roles
                            .put(actor.company().code(), member.role()));
        }
        return people.values().stream()
                .sorted(Comparator.comparing((Person person) -> person.account.name(), String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(person -> person.account.id()))
                .toList();
    }

    public Person get(Caller caller, String id) {
        return all(caller).stream()
                .filter(person -> person.account.id() == Ids.number(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("person", id));
    }

    public List<Makers.Way> waysOf(Actor actor, Person person) {
        actor.require(Permission.GRANT_ACCESS);
        return database.in(actor.companyId(), tx -> Makers.waysOf(tx, person.account));
    }

    /**
     * Gives a person a role in some companies, or without one removes them there. Each company goes by itself.
     *
     * @param seenWays by company, the tag of the tokens and invitations that were shown to end with that
     * @return what was refused, in words
     */
    public List<String> assign(
            Caller caller, String id, List<String> codes, @Nullable Role role, UnaryOperator<String> seenWays) {
        Person person = get(caller, id);
        if (codes.isEmpty()) {
            throw Refusal.invalid("companies", "Choose at least one company.");
        }
        List<String> refused = new ArrayList<>();
        for (Actor actor : chosen(caller, codes)) {
            String code = actor.company().code();
            try {
                if (person.roles.containsKey(code)) {
                    members.assign(actor, id, role, seenWays.apply(code));
                } else if (role != null) {
                    add(actor, person.account, role);
                }
            } catch (Refusal refusal) {
                refused.add("%s: %s".formatted(actor.company().name(), refusal.detail()));
            }
        }
        return refused;
    }

    private void add(Actor actor, Account account, Role role) {
        database.run(actor.companyId(), tx -> {
            Makers.of(tx, actor);
            Audit.record(
                    tx,
                    actor.caller(),
                    "Joined as %s, added by %s"
                            .formatted(
                                    Text.word(Members.admit(tx, account, role)),
                                    actor.caller().signature()),
                    account.signature());
        });
    }
}
