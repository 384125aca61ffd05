package interco.broker;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.broker.spi.Plugin;
import interco.broker.spi.Processing;
import interco.broker.spi.Serialization;
import interco.broker.spi.Setting;
import interco.broker.spi.Transfer;
import interco.db.Database;
import interco.db.Tx;
import interco.secret.Vault;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a company has filled in for the plug-ins that need something, such as the way to its service bus. */
public final class PluginSettings {
    private static final int LONGEST = 2000;

    /** A secret that is left out stays as it is. */
    @JsonIgnoreProperties({"code", "name"})
    public record Spec(@Nullable Map<String, String> settings) {}

    /** A plug-in that is set up, without its secrets. */
    public record Entry(String code, String name, Spec spec) {}

    private final Database database;
    private final Vault vault;
    private final Broker broker;
    private final Channels channels;
    private final BiFunction<Tx, String, List<String>> users;

    /** {@code users} names what keeps a plug-in's settings from being removed. */
    public PluginSettings(
            Database database,
            Vault vault,
            Broker broker,
            Channels channels,
            BiFunction<Tx, String, List<String>> users) {
        this.database = database;
        this.vault = vault;
        this.broker = broker;
        this.channels = channels;
        this.users = users;
    }

    static Optional<Map<String, String>> stored(Tx tx, Vault vault, String plugin) {
        return tx.query("select sealed from plugin_setting where company_id = :company and plugin = :plugin")
                .bind("plugin", plugin)
                .mapTo(String.class)
                .findOne()
                .flatMap(text -> vault.open(tx.company(), text))
                .map(json -> Json.read(json, Spec.class).settings);
    }

    /** The plug-ins that have settings. */
    public List<Plugin> available() {
        return broker.all().stream()
                .filter(plugin -> !plugin.settings().isEmpty())
                .toList();
    }

    /** The transfers by which the company can invite another. */
    public List<Transfer> usable(Tx tx) {
        return broker.transfers().all().stream()
                .filter(plugin -> !plugin.name().equals(Broker.LOOPBACK)
                        && (plugin.settings().isEmpty() || find(tx, plugin).isPresent()))
                .toList();
    }

    private Plugin plugin(String name) {
        return available().stream()
                .filter(plugin -> plugin.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("plug-in with settings", name));
    }

    public List<Entry> all(Tx tx) {
        return available().stream().flatMap(plugin -> find(tx, plugin).stream()).toList();
    }

    public Entry get(Tx tx, String name) {
        return find(tx, plugin(name)).orElseThrow(() -> Refusal.notFound("set-up of the plug-in", name));
    }

    private Optional<Entry> find(Tx tx, Plugin plugin) {
        return stored(tx, vault, plugin.name()).map(values -> {
            Map<String, String> shown = new TreeMap<>(values);
            plugin.settings().stream().filter(Setting::secret).forEach(setting -> shown.remove(setting.name()));
            return new Entry(plugin.name(), plugin.label(), new Spec(shown));
        });
    }

    /** Saves settings only if they work. */
    public Saved<Entry> put(Actor actor, String name, Spec spec, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Plugin plugin = plugin(name);
        Map<String, String> old =
                database.in(actor.companyId(), tx -> stored(tx, vault, name)).orElse(Map.of());
        Map<String, String> values = checked(plugin, requireNonNullElse(spec.settings, Map.of()), old);
        try {
            if (plugin instanceof Transfer transfer) {
                try (Transfer.Channel trial = channels.openWith(actor.companyId(), transfer, values)) {
                    trial.check();
                }
            } else if (plugin instanceof Serialization serialization) {
                serialization.with(values);
            } else if (plugin instanceof Processing processing) {
                processing.with(values);
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new Refusal(Refusal.Kind.INVALID, Text.line(String.valueOf(e.getMessage())));
        }
        return change(actor, tx -> {
            Spec before = find(tx, plugin).map(Entry::spec).orElse(null);
            expected.check(before);
            tx.update("""
                    insert into plugin_setting (company_id, plugin, sealed) values (:company, :plugin, :sealed)
                    on conflict (company_id, plugin) do update set sealed = excluded.sealed""")
                    .bind("plugin", name)
                    .bind("sealed", vault.seal(tx, Json.write(new Spec(values))))
                    .execute();
            Entry after = get(tx, name);
            Audit.change(tx, actor.caller(), "plug-in", plugin.label(), before, after.spec);
            if (before != null
                    && plugin.settings().stream()
                            .anyMatch(setting -> setting.secret()
                                    && !Objects.equals(old.get(setting.name()), values.get(setting.name())))) {
                Audit.record(tx, actor.caller(), "Changed a plug-in's secret", plugin.label());
            }
            return new Saved<>(after, before == null);
        });
    }

    private static Map<String, String> checked(Plugin plugin, Map<String, String> given, Map<String, String> old) {
        Faults faults = new Faults();
        Map<String, String> values = new TreeMap<>();
        for (Setting setting : plugin.settings()) {
            String value = given.getOrDefault(
                            setting.name(), setting.secret() ? old.getOrDefault(setting.name(), "") : "")
                    .strip();
            if (value.isEmpty() || value.length() > LONGEST || !Text.isOneLine(value)) {
                faults.add(
                        "settings." + setting.name(),
                        "%s is needed, as one line of up to %s characters."
                                .formatted(setting.label(), Text.number(LONGEST)));
            }
            values.put(setting.name(), value);
        }
        given.keySet().stream()
                .filter(name -> !values.containsKey(name))
                .forEach(name -> faults.add(
                        "settings." + name, "%s has no setting %s.".formatted(plugin.label(), Text.quote(name))));
        faults.refuseIfAny();
        return values;
    }

    public void delete(Actor actor, String name, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        change(actor, tx -> {
            Entry entry = get(tx, name);
            expected.check(entry.spec);
            List<String> using = users.apply(tx, name);
            if (!using.isEmpty()) {
                throw Refusal.conflict(
                        "%s can't be removed while it is used for %s.".formatted(entry.name, Text.some(using)));
            }
            Audit.change(tx, actor.caller(), "plug-in", entry.name, entry.spec, null);
            return tx.update("delete from plugin_setting where company_id = :company and plugin = :plugin")
                    .bind("plugin", name)
                    .execute();
        });
    }

    private <T> T change(Actor actor, Function<Tx, T> work) {
        T result = database.in(actor.companyId(), tx -> {
            tx.update("update company set transfers_version = transfers_version + 1 where id = :company")
                    .execute();
            return work.apply(tx);
        });
        channels.refresh();
        return result;
    }
}
