package interco.work;

import interco.db.Database;
import interco.db.DatabaseUrl;
import interco.testing.Soon;
import interco.testing.TestPostgres;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class NeighboursTest {
    @Test
    void workAskedForOnOneServerWakesAnother() {
        DatabaseUrl url = TestPostgres.freshDatabase();
        AtomicBoolean woken = new AtomicBoolean();
        try (Database one = new Database(url, Clock.systemUTC());
                Database two = new Database(url, Clock.systemUTC());
                Neighbours teller = new Neighbours(url, one, () -> {});
                Neighbours hearer = new Neighbours(url, two, () -> woken.set(true))) {
            Soon.until(() -> {
                one.run(1, new Job("any", 1)::request);
                return woken.get();
            });
        }
    }
}
