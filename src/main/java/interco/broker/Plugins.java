package interco.broker;

import static java.util.Objects.requireNonNull;

import interco.base.Codes;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.spi.Plugin;
import interco.db.Database;
import interco.db.Tx;
import interco.secret.Vault;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The installed implementations of one of the broker's interfaces. */
public final class Plugins<T extends Plugin> {
    private static final Logger LOG = LoggerFactory.getLogger(Plugins.class);
    private static final int MOST_FAILURES = 100;

    private final String noun;
    private final Map<String, T> byName = new TreeMap<>();

    /** One that can't be loaded is left out, with a line in {@code problems}, and the others work. */
    Plugins(Class<T> type, String noun, ClassLoader loader, List<String> problems) {
        this.noun = noun;
        Iterator<T> found = ServiceLoader.load(type, loader).iterator();
        while (problems.size() < MOST_FAILURES) {
            try {
                if (!found.hasNext()) {
                    return;
                }
                T plugin = found.next();
                if (!Codes.isValid(plugin.name())
                        || plugin.label().isBlank()
                        || plugin.settings().stream()
                                .anyMatch(setting -> setting.name().isBlank())
                        || byName.putIfAbsent(plugin.name(), plugin) != null) {
                    throw new ServiceConfigurationError(
                            "%s needs a code that no other has, a label, and names for its settings."
                                    .formatted(plugin.getClass().getName()));
                }
            } catch (ServiceConfigurationError | RuntimeException | LinkageError e) {
                problems.add("A %s could not be loaded: %s".formatted(noun, e.getMessage()));
                LOG.warn("A {} could not be loaded.", noun, e);
            }
        }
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

    /** The plug-in as a company has set it up. */
    T get(Tx tx, Vault vault, String name, BiFunction<T, Map<String, String>, T> with) {
        T plugin = get(name);
        if (plugin.settings().isEmpty()) {
            return plugin;
        }
        Map<String, String> settings = PluginSettings.stored(tx, vault, name)
                .orElseThrow(() -> Refusal.invalid(
                        noun,
                        "This company has not set up the %s %s. An admin can do that under Plug-ins."
                                .formatted(noun, plugin.label())));
        return call(plugin, () -> requireNonNull(with.apply(plugin, settings)));
    }

    /** Turns whatever a partner's code throws into a refusal that names it. */
    public <R> R call(T plugin, Supplier<R> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw refusal;
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            if (Database.isUnavailable(e)) {
                throw e;
            }
            LOG.error("The {} {} failed.", noun, plugin.name(), e);
            throw new Refusal(
                    Refusal.Kind.CONFLICT,
                    "The %s %s failed with %s. The server's log has more."
                            .formatted(noun, plugin.label(), e.getClass().getSimpleName()),
                    List.of(),
                    e);
        }
    }
}
