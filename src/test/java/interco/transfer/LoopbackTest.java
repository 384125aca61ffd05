package interco.transfer;

import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.extension.RegisterExtension;

class LoopbackTest extends TransferContract {
    @RegisterExtension
    static World world = World.stepped();

    @Override
    String transfer() {
        return "loopback";
    }

    @Override
    TestCompany here() {
        return world.company();
    }

    @Override
    TestCompany there() {
        return world.company();
    }
}
