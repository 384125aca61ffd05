package interco.builtin.replicate;

import interco.broker.spi.Entry;
import interco.broker.spi.Processing;
import java.util.List;

public final class Replicate implements Processing {
    @Override
    public String name() {
        return "replicate";
    }

    @Override
    public String label() {
        return "Replicate";
    }

    @Override
    public void processMessage(List<Entry> entries, Processing.Context context) {
        context.write(entries);
    }
}
