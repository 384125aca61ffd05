package interco.sync.run;

import interco.base.Text;
import interco.data.log.Author;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.sync.state.Sync;
import java.util.function.Consumer;
import org.jdbi.v3.core.statement.Update;

/** One run's right to store things. It ends when the set-up changes, or when another run begins. */
final class Turn {
    /** The run has been overtaken, and whatever has overtaken it has asked for another. */
    static final class Over extends RuntimeException {
        Over() {
            super("", null, false, false);
        }
    }

    private final Database database;
    private final Writer writer;
    private final int company;
    private final Sync sync;

    Turn(Database database, Writer writer, int company, Sync sync) {
        this.database = database;
        this.writer = writer;
        this.company = company;
        this.sync = sync;
    }

    private void hold(Tx tx) {
        if (tx.query("select 1 from sync where company_id = :company and id = :id and turn = :turn for no key update")
                .bind("id", sync.id())
                .bind("turn", sync.turn())
                .mapTo(Integer.class)
                .list()
                .isEmpty()) {
            throw new Over();
        }
    }

    void store(Consumer<Tx> work) {
        database.run(company, tx -> {
            hold(tx);
            work.accept(tx);
        });
    }

    /** With the company's turn to write records too. */
    void write(Consumer<Writing> work) {
        writer.run(company, writing -> {
            hold(writing.tx());
            work.accept(writing.by(new Author(company, Text.capital(sync.title()), Author.Via.SYNC, null, null, null)));
        });
    }

    /** Sets some of the sync's columns. */
    Update set(Tx tx, String assignments) {
        return tx.update("update sync set " + assignments + " where company_id = :company and id = :id")
                .bind("id", sync.id());
    }

    void progress(String words) {
        store(tx -> set(tx, "progress = :words").bind("words", words).execute());
    }
}
