package interco.broker;

import interco.broker.spi.Entry;
import interco.broker.spi.FieldShape;
import interco.broker.spi.Processing;
import interco.broker.spi.TableShape;
import java.util.List;
import java.util.Optional;

/** A processing whose failures are refusals that name it. */
record GuardedProcessing(Plugins<Processing> plugins, Processing plugin) implements Processing {
    @Override
    public String name() {
        return plugin.name();
    }

    @Override
    public void processMessage(List<Entry> entries, Processing.Context context) {
        plugins.call(plugin, () -> {
            plugin.processMessage(entries, context);
            return true;
        });
    }

    @Override
    public Optional<TableShape> proposeTable(TableShape source, List<TableShape> targets) {
        return plugins.call(plugin, () -> plugin.proposeTable(source, targets).filter(targets::contains));
    }

    @Override
    public Optional<FieldShape> proposeField(FieldShape source, List<FieldShape> targets) {
        return plugins.call(plugin, () -> plugin.proposeField(source, targets).filter(targets::contains));
    }
}
