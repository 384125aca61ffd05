package interco.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measures the packaged jar, through its API and pages. The arguments choose scenarios; without any, all run. */
public final class Bench {
    private interface Scenario {
        void run(Rig rig) throws Exception;
    }

    private Bench() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, Scenario> scenarios = new LinkedHashMap<>();
        scenarios.put("compare", Comparison::run);
        scenarios.put("scale", Scale::run);
        scenarios.put("http", Spread::overHttp);
        scenarios.put("fan-out", Spread::fanOut);
        scenarios.put("fairness", Spread::fairness);
        scenarios.put("idle", Spread::idle);
        scenarios.put("webhooks", Rates::webhooks);
        scenarios.put("documents", Rates::documents);
        scenarios.put("translation", LargeDocuments::run);
        scenarios.put("business-central", Syncing::businessCentral);
        scenarios.put("sql", Syncing::sql);
        scenarios.put("crowd", Strain::crowd);
        scenarios.put("subscribers", Strain::subscribers);
        scenarios.put("matching", Strain::matching);
        scenarios.put("long-work", Strain::longWork);
        scenarios.put("control", Controls::run);
        scenarios.put("daily", Daily::run);
        scenarios.put("agreement", Spread::agreement);
        scenarios.put("widest", Extremes::widest);
        scenarios.put("largest", Extremes::largest);
        scenarios.put("failover", Failover::run);
        List<String> chosen = arguments.length == 0 ? List.copyOf(scenarios.keySet()) : List.of(arguments);
        if (!scenarios.keySet().containsAll(chosen)) {
            System.err.println("The scenarios are: " + String.join(", ", scenarios.keySet()));
            System.exit(2);
        }
        for (String name : chosen) {
            System.out.println("== " + name);
            try (Rig rig = new Rig(name)) {
                scenarios.get(name).run(rig);
            }
        }
    }
}
