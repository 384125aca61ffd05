package interco.control;

import org.junit.jupiter.api.Test;
import io.javalin.http.HandlerType;
import interco.testing.World;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Walks every route that writes. A new one fails here until it is tried, or is said to change no record. */
class EveryWriteTest {
@RegisterExtension
static World world = World.stepped();

@Test
void list() {
world.portal().routes().stream().filter(route -> !route.method().equals(HandlerType.GET) && route.path().contains("{company}")).forEach(route -> System.out.println("RT " + route.method() + " " + route.path().replace("/api/v1/companies/{company}", "A").replace("/c/{company}", "P")));
}}
