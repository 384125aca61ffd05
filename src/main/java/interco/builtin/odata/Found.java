package interco.builtin.odata;

import interco.broker.spi.RemoteRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Gathers what a search finds, up to a limit that no honest answer comes near. */
public final class Found {
    private static final int MOST = 50_000;

    private final List<RemoteRecord> records = new ArrayList<>();

    /** Tells whether there is room for more. */
    public boolean add(List<RemoteRecord> page) {
        records.addAll(page);
        return records.size() <= MOST;
    }

    public List<RemoteRecord> records() throws IOException {
        if (records.size() > MOST) {
            throw new IOException("It answers a search for some records with more than 50,000.");
        }
        return records;
    }
}
