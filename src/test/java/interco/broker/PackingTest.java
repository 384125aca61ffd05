package interco.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackingTest {
    @Test
    void oneReaderCannotChangeWhatTheNextGets() throws IOException {
        byte[] plain = IntStream.range(0, 5000)
                .mapToObj(Integer::toString)
                .collect(joining())
                .getBytes(UTF_8);
        Protocol.Message message = new Protocol.Message(
                1, UUID.randomUUID(), Instant.EPOCH, false, false, null, 1, "json", true, Packing.pack(plain));

        Arrays.fill(Packing.plainBody(message), (byte) 0);
        assertThat(Packing.plainBody(message)).isEqualTo(plain);
    }
}
