package interco.broker;

import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.Plugin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The installed implementations of one of the broker's interfaces. */
public final class Plugins<T extends Plugin> {
    private final String noun;
    private final Map<String, T> byName = new TreeMap<>();

    Plugins(Class<T> type, String noun, ClassLoader loader) {
        this.noun = noun;
        ServiceLoader.load(type, loader).forEach(plugin -> byName.putIfAbsent(plugin.name(), plugin));
    }

    public List<T> all() {
        return List.copyOf(byName.values());
    }

    public Optional<T> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public T get(String name) {
        return find(name)
                .orElseThrow(() -> Refusal.invalid(
                        noun,
                        "The %s %s is not installed. There is: %s."
                                .formatted(noun, Text.quote(name), String.join(", ", byName.keySet()))));
    }
}
