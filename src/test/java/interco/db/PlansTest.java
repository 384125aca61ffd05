package interco.db;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Actor;
import interco.data.log.Author;
import interco.data.record.Records;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.data.write.Editing;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.World;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A connection keeps its plans while a table grows, and nothing analyses the rows of a transaction that is still open. */
class PlansTest {
    @RegisterExtension
    static World world = World.stepped();

    @Test
    void aLookupThatWasPlannedForASmallTableDoesNotReadALargeOne() {
        TestCompany company = world.company().table("item", "no");
        company.upsert("item", "{no: 'a'}", "{no: 'b'}");
        TestPostgres.execute(world.databaseUrl(), "analyze record");

        Actor actor = company.actor();
        long read = world.features().core.writer().write(actor.companyId(), writing -> {
            Table table = writing.catalog().get("item");
            Editing editing = new Editing(writing, Author.of(actor, Author.Via.IMPORT), true);
            IntStream.range(0, 20).forEach(unused -> Records.byKeys(writing.tx(), table, List.of("a")));
            editing.upsert(
                    table,
                    IntStream.range(0, 5000)
                            .mapToObj(no -> new Draft(Map.of(0, "k" + no), Draft.Place.FIELDS))
                            .toList());
            editing.finish();
            long before = rowsRead(writing.tx());
            Records.byKeys(writing.tx(), table, List.of("a"));
            return rowsRead(writing.tx()) - before;
        });
        assertThat(read).isLessThan(10);
    }

    private static long rowsRead(Tx tx) {
        return tx.query("select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relname = 'record'")
                .mapTo(Long.class)
                .one();
    }
}
