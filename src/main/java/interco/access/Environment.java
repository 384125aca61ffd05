package interco.access;

import interco.base.StartFailure;
import interco.db.Database;
import java.util.UUID;

/** This installation as a whole. */
public record Environment(UUID id, boolean demo) {
    /** A database is a demo's or a real one's for good, so that invented data never mixes with real data. */
    public static Environment open(Database database, boolean demo) {
        Environment environment = database.shared(tx -> {
            tx.update("insert into environment (demo) values (:demo) on conflict do nothing")
                    .bind("demo", demo)
                    .execute();
            return tx.query("select id, demo from environment")
                    .mapTo(Environment.class)
                    .one();
        });
        if (environment.demo != demo) {
            throw new StartFailure(
                    demo
                            ? "This database belongs to a real environment, so --demo will not use it."
                            : "This database belongs to the demo. Pass --demo, or use another database.");
        }
        return environment;
    }
}
