package interco.work;

import interco.db.Database;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells those who listen on this server that a commit has made a job due. */
final class Bell {
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    static Bell of(Database database) {
        return database.part(Bell.class, Bell::new);
    }

    void listen(Runnable listener) {
        listeners.add(listener);
    }

    void ring() {
        listeners.forEach(Runnable::run);
    }
}
