package example;

import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import interco.broker.spi.Setting;
import interco.broker.spi.TableShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replicates, into the table whose code is the source's behind a prefix. */
public final class PrefixedTables implements Processing {
    private final String prefix;

    public PrefixedTables() {
        this("");
    }

    private PrefixedTables(String prefix) {
        this.prefix = prefix;
    }

    @Override
    public String name() {
        return "prefixed";
    }

    @Override
    public String label() {
        return "Prefixed tables";
    }

    @Override
    public List<Setting> settings() {
        return List.of(new Setting("prefix", "Prefix", "What this company's table codes start with.", false));
    }

    @Override
    public Processing with(Map<String, String> settings) {
        if (!settings.get("prefix").matches("[a-z_]+")) {
            throw new IllegalArgumentException("A prefix is small letters and underscores.");
        }
        return new PrefixedTables(settings.get("prefix"));
    }

    @Override
    public void processMessage(List<Entry> entries, Context context) {
        context.write(entries);
    }

    @Override
    public Optional<TableShape> proposeTable(TableShape source, List<TableShape> targets) {
        return targets.stream()
                .filter(target -> target.code().equals(prefix + source.code()))
                .findFirst();
    }
}
