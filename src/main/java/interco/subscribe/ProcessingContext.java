package interco.subscribe;

import interco.broker.Shape;
import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import interco.broker.spi.TableShape;
import java.util.List;
import java.util.function.Consumer;

/** What a processing is handed with each message. */
record ProcessingContext(Shape shape, Consumer<List<Entry>> writer) implements Processing.Context {
    @Override
    public List<TableShape> tables() {
        return shape.tables();
    }

    @Override
    public void write(List<Entry> entries) {
        writer.accept(entries);
    }
}
