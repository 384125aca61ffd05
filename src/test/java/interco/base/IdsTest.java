package interco.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdsTest {
    @Test
    void aThreadsIdsRiseAndStayRandomOfVersionSeven() {
        List<UUID> ids = Stream.generate(Ids::next).limit(50_000).toList();
        assertThat(ids).isSortedAccordingTo(Comparator.comparing(UUID::toString));
        assertThat(ids).allMatch(id -> id.version() == 7 && id.variant() == 2);
        assertThat(ids.stream().map(UUID::getLeastSignificantBits).distinct()).hasSameSizeAs(ids);
    }
}
