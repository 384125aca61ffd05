package interco.subscribe;

import interco.broker.Shape;
import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import interco.broker.spi.TableShape;
import java.util.List;
import java.util.function.Consumer;

/** What a processing is handed with each message. */
public record ProcessingContext(Shape shape, Consumer<List<Entry>> writer) implements Processing.Context {
    /** As many as a message of Interco's own has. */
    private static final int AT_ONCE = 1000;

    @Override
    public List<TableShape> tables() {
        return shape.tables();
    }

    @Override
    public void write(List<Entry> entries) {
        for (int start = 0; start < entries.size(); start += AT_ONCE) {
            writer.accept(entries.subList(start, Math.min(entries.size(), start + AT_ONCE)));
        }
    }
}
