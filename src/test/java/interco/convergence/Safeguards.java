package interco.convergence;

import interco.access.Actor;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The acts of a simulation that go through the brake, a revert or a review of matches. */
record Safeguards(World world, List<Actor> companies, Model model, Random random, List<String> story) {
    private TestCompany api(int company) {
        return new TestCompany(world, companies.get(company).company().code(), World.OPERATOR_TOKEN);
    }

    /** Gives all of a company's own records one name. After a few steps that is reverted, corrected by hand, or left. */
    void changeAll(int company) {
        List<Model.Item> own = model.items.values().stream()
                .filter(item -> item.owner() == company)
                .toList();
        if (own.isEmpty()) {
            return;
        }
        String name = "mass " + story.size();
        String set = save(company, own, item -> name);
        for (int steps = random.nextInt(10); steps > 0; steps--) {
            world.features().workers.step(random);
        }
        int fate = random.nextInt(3);
        story.add("%d: names all %s, and %s"
                .formatted(
                        company, name, List.of("reverts", "corrects", "leaves").get(fate)));
        switch (fate) {
            case 0 -> api(company).post("change-sets/" + set + "/revert");
            case 1 -> save(company, own, Model.Item::name);
            default ->
                model.items.replaceAll((id, item) -> item.owner() == company
                        ? new Model.Item(company, item.key(), name, item.zone(), item.parent())
                        : item);
        }
    }

    private String save(int company, List<Model.Item> items, Function<Model.Item, String> name) {
        return api(company)
                .upsert(
                        "item",
                        items.stream()
                                .map(item -> "{no: '%s', name: '%s'}".formatted(item.key(), name.apply(item)))
                                .toArray(String[]::new))
                .get("changeSet")
                .asText();
    }

    /** Tells whether any topic was stopped. */
    boolean confirmAll() {
        List<TestCompany> stopped = IntStream.range(0, companies.size())
                .mapToObj(this::api)
                .filter(company -> company.get("topics/t").get("state").asText().equals("stopped"))
                .toList();
        stopped.forEach(company -> company.post("topics/t/confirm"));
        return !stopped.isEmpty();
    }

    /** Creates a subscription's matches under keys of their own, and may take that back. */
    void decide(int company) {
        TestCompany api = api(company);
        for (String subscription : api.texts("subscriptions", "code")) {
            Reply reply = api.send(
                    "POST",
                    "subscriptions/" + subscription + "/held/decisions",
                    "{decision: 'create', reason: 'match', prefix: '%d-'}",
                    story.size());
            if (reply.status() == 200 && reply.json().get("decided").asInt() > 0) {
                boolean undone = random.nextBoolean();
                story.add("%d: creates the matches from %s%s"
                        .formatted(company, subscription, undone ? ", and reverts" : ""));
                if (undone) {
                    api.post("change-sets/" + api.texts("change-sets", "id").get(0) + "/revert");
                }
            }
        }
    }
}
