package interco.monitor;

import interco.access.Company;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** All that needs a person for one cause, in one company or several. */
public record Problems(Cause cause, List<Item> items) {
    public record Item(Company company, Dashboard.Task task) {}

    /** The worst first. */
    public static List<Problems> of(List<Dashboard> dashboards, Function<Dashboard, List<Dashboard.Task>> tasks) {
        return dashboards.stream()
                .flatMap(dashboard -> tasks.apply(dashboard).stream().map(task -> new Item(dashboard.company(), task)))
                .collect(Collectors.groupingBy(item -> item.task.cause(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new Problems(group.getKey(), group.getValue()))
                .toList();
    }

    public List<String> companies() {
        return items.stream().map(item -> item.company.name()).distinct().toList();
    }
}
