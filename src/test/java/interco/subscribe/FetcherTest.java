package interco.subscribe;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.Database;
import interco.party.Party;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.work.Next;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FetcherTest {
    @RegisterExtension
    static World world = World.stepped();

    @Test
    void whatAnotherServerHasFetchedMeanwhileIsNotSavedAgain() {
        TestCompany hub = world.company().table("item", "no", "name").publish("items", "item");
        TestCompany spoke = world.company().link(hub);
        String path = spoke.subscribe(hub, "items");
        world.settle();
        Database database = world.features().core.database();
        int company = spoke.actor().companyId();
        Party publisher = spoke.party(hub);
        Optional<Subscription> stale = database.in(company, tx -> Subscription.to(tx, publisher, "items"));
        hub.upsert("item", "{no: '1', name: 'Desk'}");
        world.settle();
        hub.upsert("item", "{no: '1', name: 'Table'}");
        world.settle();

        Next next = new Fetcher(database, world.features().links.calls).fetch(company, stale.orElseThrow(), publisher);
        world.settle();
        assertThat(next).isEqualTo(Next.AGAIN);
        assertThat(spoke.texts(path + "/messages", "number")).hasSize(3).doesNotHaveDuplicates();
        assertThat(spoke.rows("item")).containsExactly("1|Table");
        assertThat(spoke.state(path)).isEqualTo("up-to-date");
    }
}
