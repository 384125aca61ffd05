package interco.web.parties;

import static java.util.Objects.requireNonNull;

import interco.access.Role;
import interco.base.Expected;
import interco.broker.TransferSettings;
import interco.broker.spi.Setting;
import interco.broker.spi.Transfer;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;

/** The settings of the transfers that need some. */
public final class TransferPages {
    /** One transfer, and whether it is set up. */
    public record Part(Transfer transfer, boolean ready) {
        public String input(Setting setting) {
            return transfer.name() + "." + setting.name();
        }
    }

    private final TransferSettings settings;

    public TransferPages(TransferSettings settings) {
        this.settings = settings;
    }

    public void register(Site site) {
        site.get("/transfers", Role.ADMIN, this::show);
        site.post(
                "/transfers/{transfer}",
                Role.ADMIN,
                visit -> visit.attempt(() -> save(visit), () -> {
                    visit.form()
                            .relocate(name ->
                                    name.replaceFirst("^settings", Matcher.quoteReplacement(visit.path("transfer"))));
                    show(visit);
                }));
        site.post(
                "/transfers/{transfer}/delete",
                Role.ADMIN,
                visit -> visit.attempt(
                        () -> {
                            settings.delete(visit.actor(), visit.path("transfer"), Expected.ANY);
                            visit.done("/transfers", "The settings are removed.");
                        },
                        () -> show(visit)));
    }

    private void save(Visit visit) {
        String prefix = visit.path("transfer") + ".";
        Map<String, String> values = new TreeMap<>();
        visit.form().values().keySet().stream()
                .filter(name -> name.startsWith(prefix) && visit.form().given(name) != null)
                .forEach(name ->
                        values.put(name.substring(prefix.length()), visit.form().get(name)));
        settings.put(visit.actor(), visit.path("transfer"), new TransferSettings.Spec(values), Expected.ANY);
        visit.done("/transfers", "The settings work, and are saved.");
    }

    private void show(Visit visit) {
        List<TransferSettings.Entry> entries = visit.read(settings::all);
        entries.forEach(entry -> requireNonNull(entry.spec().settings()).forEach((name, value) -> {
            if (!visit.form().has(entry.code() + "." + name)) {
                visit.form().set(entry.code() + "." + name, value);
            }
        }));
        visit.show(
                "parties/transfers.jte",
                settings.available().stream()
                        .map(transfer -> new Part(
                                transfer,
                                entries.stream().anyMatch(entry -> entry.code().equals(transfer.name()))))
                        .toList());
    }
}
