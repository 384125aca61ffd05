package interco.convergence;

import interco.testing.World;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The central promise, on random meshes. A failure names its seed; {@code -Dseeds=FROM..TO} runs other seeds, or one
 * again.
 */
class ConvergenceTest {
    @RegisterExtension
    static World world = World.stepped().withPlugins("flaky");

    static LongStream seeds() {
        return range("seeds", "1..30");
    }

    static LongStream swapSeeds() {
        return range("swapSeeds", "88..92");
    }

    private static LongStream range(String property, String usual) {
        String[] range = System.getProperty(property, usual).split("\\.\\.", -1);
        return LongStream.rangeClosed(Long.parseLong(range[0]), Long.parseLong(range[range.length - 1]));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyCompanyConvergesTrafficEndsAndNothingLeaks(long seed) {
        run(seed, false);
    }

    /** {@code -DswapSeeds} chooses these. */
    @ParameterizedTest(name = "swap seed {0}")
    @MethodSource("swapSeeds")
    void alsoWhereKeysAreOftenSwapped(long seed) {
        run(seed, true);
    }

    private static void run(long seed, boolean swapping) {
        Simulation simulation = new Simulation(world, seed, swapping);
        try {
            simulation.run();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(
                    "Seed %d failed: %s%nafter: %s".formatted(seed, failure.getMessage(), simulation.story()), failure);
        } finally {
            world.features()
                    .core
                    .database()
                    .shared(tx -> tx.update("delete from job").execute());
        }
    }
}
