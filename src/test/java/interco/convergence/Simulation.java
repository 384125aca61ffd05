package interco.convergence;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Actor;
import interco.access.Caller;
import interco.access.Companies;
import interco.access.Role;
import interco.base.Expected;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.write.Draft;
import interco.feature.Features;
import interco.intake.mapping.Policy;
import interco.party.Invitations;
import interco.publish.TopicSpec;
import interco.subscribe.SubscriptionSpec;
import interco.testing.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One random mesh, with random acts between random steps of the workers. */
final class Simulation {
    private static final int ACTS = 30;
    private static final int MOST_STEPS = 5000;

    /** What a seed dwells on. Each would make another's outcome depend on the order of events, so they are kept apart. */
    private enum Theme {
        FILTERS,
        REFERENCES,
        RIVAL_KEYS,
        BRAKES
    }

    private final World world;
    private final Features features;
    private final Random random;
    private final Theme theme;
    private final boolean flaky;
    private final boolean swapping;
    private final Model model = new Model();
    private final List<Actor> companies = new ArrayList<>();
    private final Inspector inspector;
    private final List<String> story = new ArrayList<>();
    private final Safeguards safeguards;

    /** With {@code swapping}, the mesh is larger and denser, and one company often swaps keys that the others have already. */
    Simulation(World world, long seed, boolean swapping) {
        this.world = world;
        this.swapping = swapping;
        features = world.features();
        random = new Random(new SplittableRandom(seed).nextLong());
        theme = Theme.values()[(int) (seed % Theme.values().length)];
        flaky = seed / Theme.values().length % 2 == 0;
        inspector = new Inspector(features, companies, model);
        safeguards = new Safeguards(world, companies, model, random, story);
        Caller operator = new Caller.OperatorToken();
        for (int i = (swapping ? 3 : 2) + random.nextInt(3); i > 0; i--) {
            String code = (swapping ? "w" : "s") + seed + "-" + companies.size();
            companies.add(new Actor(
                    operator,
                    features.core
                            .companies()
                            .put(operator, code, new Companies.Spec(code), Expected.ANY)
                            .value(),
                    Role.ADMIN));
        }
    }

    String story() {
        return theme + (flaky ? " over a flaky transfer: " : ": ") + String.join("; ", story);
    }

    void run() {
        setUp();
        for (int act = 0; act < ACTS; act++) {
            int company = swapping && random.nextInt(3) > 0 ? 0 : random.nextInt(companies.size());
            if (theme == Theme.BRAKES && random.nextInt(3) == 0) {
                safeguards.changeAll(company);
            } else if (theme == Theme.RIVAL_KEYS && random.nextInt(4) == 0) {
                safeguards.decide(company);
            } else {
                act(company);
            }
            for (int steps = random.nextInt(3) == 0 ? random.nextInt(14) : 0; steps > 0; steps--) {
                FlakyTransfer.misbehaving(random, () -> features.workers.step(random));
            }
            if (swapping && act % 8 == 7) {
                settle();
            }
            world.pass(Duration.ofSeconds(flaky ? random.nextInt(3) : 0));
        }
        inspector.checkMatrix(false, false);
        if (flaky) {
            for (int steps = 0; steps < 100; steps++) {
                FlakyTransfer.misbehaving(random, () -> features.workers.step(random));
            }
            FlakyTransfer.deliverTheDelayed();
            world.pass(Duration.ofMinutes(1));
        }
        settleAndConfirm();
        for (int looks = 0; looks < 5 && inspector.anyLooksForDeadlocks(); looks++) {
            if (looks == 1 && theme == Theme.BRAKES) {
                // Nobody can confirm changes that are still held, so a deadlock waits until the brake is cleared.
                IntStream.range(0, companies.size()).forEach(company -> publish(company, null));
            }
            world.pass(Duration.ofMinutes(1));
            settleAndConfirm();
        }
        assertThat(inspector.anyLooksForDeadlocks())
                .as("questions once nothing changes")
                .isFalse();
        long messages = inspector.messages();
        world.pass(Duration.ofMinutes(5));
        settle();
        assertThat(inspector.messages()).as("messages once nothing changes").isEqualTo(messages);
        inspector.checkNothingLeaked();
        inspector.checkEachSubscription();
        inspector.checkMatrix(true, theme != Theme.RIVAL_KEYS);
        for (int i = 0; theme != Theme.RIVAL_KEYS && i < companies.size(); i++) {
            assertThat(inspector.rowsOf(i)).as("company %d", i).containsExactlyInAnyOrderElementsOf(model.rowsOf(i));
        }
    }

    private void settleAndConfirm() {
        do {
            settle();
        } while (safeguards.confirmAll());
    }

    private void settle() {
        for (int steps = 0; features.workers.step(random); steps++) {
            assertThat(steps).as("steps before traffic ends").isLessThan(MOST_STEPS);
        }
    }

    private void setUp() {
        TableSpec table = new TableSpec(
                null,
                List.of("no"),
                Stream.of("no", "name", "zone", "parent")
                        .map(code -> new TableSpec.FieldSpec(
                                code,
                                null,
                                FieldType.TEXT,
                                null,
                                null,
                                null,
                                code.equals("parent") ? "item" : null,
                                null))
                        .toList());
        for (int one = 0; one < companies.size(); one++) {
            features.records.tables.put(companies.get(one), "item", table, Expected.ANY, false);
            for (int other = 0; other < one; other++) {
                features.links.parties.accept(
                        companies.get(one),
                        features.links
                                .invitations
                                .issue(
                                        companies.get(other),
                                        new Invitations.Spec(code(one), null, null, flaky ? "flaky" : null))
                                .invitation());
                model.filters.put(new Model.Edge(one, other), zones());
                model.filters.put(new Model.Edge(other, one), zones());
            }
        }
        IntStream.range(0, companies.size()).forEach(this::publish);
        model.filters.keySet().stream()
                .filter(edge -> random.nextInt(5) < (swapping ? 4 : 3))
                .forEach(this::subscribe);
    }

    private String code(int company) {
        return companies.get(company).company().code();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Set<String> zones() {
        return Model.ZONES.stream()
                .filter(zone -> theme == Theme.REFERENCES || random.nextInt(4) > 0)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void publish(int company) {
        publish(company, theme == Theme.BRAKES ? 30 + random.nextInt(60) : null);
    }

    private void publish(int company, Integer brake) {
        Map<String, Map<String, String>> filters = new TreeMap<>();
        model.filters.forEach((edge, zones) -> {
            if (edge.publisher() == company && !zones.isEmpty()) {
                filters.put(code(edge.subscriber()), Map.of("zone", String.join("|", zones)));
            }
        });
        features.publishing.topics.put(
                companies.get(company),
                "t",
                new TopicSpec(
                        null,
                        null,
                        null,
                        brake,
                        null,
                        List.of(new TopicSpec.Part("item", null, null, theme == Theme.REFERENCES ? null : filters))),
                Expected.ANY);
    }

    private void subscribe(Model.Edge edge) {
        Policy.OnWithdraw onWithdraw = pick(List.of(Policy.OnWithdraw.RETIRE, Policy.OnWithdraw.DELETE));
        story.add("%s subscribes, %s %s".formatted(edge, onWithdraw, model.filters.get(edge)));
        features.subscribing.subscriptions.put(
                companies.get(edge.subscriber()),
                code(edge.publisher()),
                new SubscriptionSpec(code(edge.publisher()), "t", null, null, null, null, null, onWithdraw, null),
                Expected.ANY);
        model.subscribed.add(edge);
    }

    private void act(int company) {
        List<UUID> own = model.items.keySet().stream()
                .filter(id -> model.items.get(id).owner() == company)
                .toList();
        Model.Edge edge = pick(model.filters.keySet().stream()
                .filter(candidate -> candidate.publisher() == company)
                .toList());
        int kind = own.size() < (swapping ? 2 : 1) ? 0 : random.nextInt(swapping ? 22 : 14);
        UUID id = own.isEmpty() ? null : pick(own);
        Model.Item item = model.items.get(id);
        switch (kind) {
            case 0, 1, 2, 19, 20, 21 ->
                save(null, new Model.Item(company, key(company), "new", pick(Model.ZONES), parent(own)));
            case 3, 4 ->
                save(id, new Model.Item(company, item.key(), "name " + story.size(), pick(Model.ZONES), parent(own)));
            case 5, 6 -> rename(id, key(company));
            case 7, 14, 15, 16, 17, 18 -> swap(id, pick(own));
            case 8, 9 -> delete(id);
            case 10, 11 -> {
                inspector.checkNothingLeaked();
                model.filters.put(edge, zones());
                story.add(edge + " now " + model.filters.get(edge));
                publish(company);
            }
            default -> {
                if (!model.subscribed.contains(edge)) {
                    subscribe(edge);
                } else {
                    story.add(edge + " resyncs");
                    features.subscribing.subscriptions.resync(companies.get(edge.subscriber()), code(company));
                }
            }
        }
    }

    /** Few keys, so that they are soon used again. */
    private String key(int company) {
        return (theme == Theme.RIVAL_KEYS ? "K" : "K" + company) + random.nextInt(theme == Theme.RIVAL_KEYS ? 7 : 5);
    }

    private UUID parent(List<UUID> own) {
        return theme != Theme.REFERENCES || own.isEmpty() || random.nextBoolean() ? null : pick(own);
    }

    private void swap(UUID one, UUID other) {
        String first = model.items.get(one).key();
        String second = model.items.get(other).key();
        if (!one.equals(other) && rename(one, "swap" + story.size()) && rename(other, first)) {
            rename(one, second);
        }
    }

    private boolean rename(UUID id, String key) {
        Model.Item item = model.items.get(id);
        return write(id, new Model.Item(item.owner(), key, item.name(), item.zone(), item.parent()), Map.of(0, key));
    }

    private void save(UUID id, Model.Item item) {
        write(
                id,
                item,
                Map.of(
                        0,
                        item.key(),
                        1,
                        item.name(),
                        2,
                        item.zone(),
                        3,
                        item.parent() == null
                                ? ""
                                : model.items.get(item.parent()).key()));
    }

    /** A key that is taken is refused, as it would be for a user, and then nothing has happened. */
    private boolean write(UUID id, Model.Item item, Map<Integer, String> values) {
        Actor owner = companies.get(item.owner());
        Function<Table, Draft> draft = table -> new Draft(values, Draft.Place.FIELDS);
        try {
            story.add("%d: %s -> %s"
                    .formatted(
                            item.owner(),
                            id == null ? "new" : model.items.get(id).key(),
                            model.row(item)));
            model.items.put(
                    (id == null
                                    ? features.records.edits(Author.Via.API).create(owner, "item", draft)
                                    : features.records
                                            .edits(Author.Via.API)
                                            .update(owner, "item", id.toString(), Expected.ANY, draft))
                            .id(),
                    item);
            return true;
        } catch (Refusal refusal) {
            assertThat(refusal.detail()).contains("exists already");
            story.remove(story.size() - 1);
            return false;
        }
    }

    private void delete(UUID id) {
        if (model.items.entrySet().stream()
                .noneMatch(other -> id.equals(other.getValue().parent()) && !id.equals(other.getKey()))) {
            Model.Item item = model.items.remove(id);
            story.add("%d: deletes %s".formatted(item.owner(), item.key()));
            features.records
                    .edits(Author.Via.API)
                    .delete(companies.get(item.owner()), "item", id.toString(), Expected.ANY);
        }
    }
}
