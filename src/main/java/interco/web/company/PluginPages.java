package interco.web.company;

import static java.util.Objects.requireNonNull;

import interco.access.Permission;
import interco.base.Expected;
import interco.broker.PluginSettings;
import interco.broker.spi.Plugin;
import interco.broker.spi.Setting;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;

/** The settings of the plug-ins that need some. */
public final class PluginPages {
    /** One plug-in, and whether it is set up. */
    public record Part(Plugin plugin, boolean ready) {
        public String input(Setting setting) {
            return plugin.name() + "." + setting.name();
        }
    }

    private final PluginSettings settings;

    public PluginPages(PluginSettings settings) {
        this.settings = settings;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        connecting.get("/plugins", this::show);
        connecting.post(
                "/plugins/{plugin}",
                visit -> visit.attempt(() -> save(visit), () -> {
                    visit.form()
                            .relocate(name ->
                                    name.replaceFirst("^settings", Matcher.quoteReplacement(visit.path("plugin"))));
                    show(visit);
                }));
        connecting.post(
                "/plugins/{plugin}/delete",
                visit -> visit.attempt(
                        () -> {
                            settings.delete(visit.actor(), visit.path("plugin"), Expected.ANY);
                            visit.done("/plugins", "The settings are removed.");
                        },
                        () -> show(visit)));
    }

    private void save(Visit visit) {
        String prefix = visit.path("plugin") + ".";
        Map<String, String> values = new TreeMap<>();
        visit.form().values().keySet().stream()
                .filter(name -> name.startsWith(prefix) && visit.form().given(name) != null)
                .forEach(name ->
                        values.put(name.substring(prefix.length()), visit.form().get(name)));
        settings.put(visit.actor(), visit.path("plugin"), new PluginSettings.Spec(values), Expected.ANY);
        visit.done("/plugins", "The settings work, and are saved.");
    }

    private void show(Visit visit) {
        List<PluginSettings.Entry> entries = visit.read(settings::all);
        entries.forEach(entry -> requireNonNull(entry.spec().settings()).forEach((name, value) -> {
            if (!visit.form().has(entry.code() + "." + name)) {
                visit.form().set(entry.code() + "." + name, value);
            }
        }));
        visit.show(
                "company/plugins.jte",
                settings.available().stream()
                        .map(plugin -> new Part(
                                plugin,
                                entries.stream().anyMatch(entry -> entry.code().equals(plugin.name()))))
                        .toList());
    }
}
