package interco.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import interco.testing.Soon;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LatelyTest {
    private final List<Integer> made = new ArrayList<>();
    private final Lately<Integer> lately = new Lately<>(
            body -> {
                made.add((int) body[body.length - 1]);
                if (body[body.length - 1] < 0) {
                    throw new IOException("Unreadable.");
                }
                return (int) body[body.length - 1];
            },
            value -> value == 99 ? 100_000_000 : 500_000);

    private static byte[] body(int last) {
        byte[] body = new byte[2000];
        body[body.length - 1] = (byte) last;
        return body;
    }

    @Test
    void readersThatFollowEachOtherThroughALongStreamMakeEachBodyOnce() throws IOException {
        for (int ahead = 3; ahead < 60; ahead++) {
            for (int behind = 0; behind < 3; behind++) {
                assertThat(lately.of(body(ahead - behind))).isEqualTo(ahead - behind);
            }
        }
        assertThat(made).hasSize(59).doesNotHaveDuplicates();
        lately.of(body(1));
        assertThat(made).hasSize(60);
    }

    @Test
    void aBodyIsForgottenHoweverOftenItIsAskedFor() {
        Soon.until(() -> {
            try {
                lately.of(body(1));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return made.size() > 1;
        });
        assertThat(made).containsExactly(1, 1);
    }

    @Test
    void neitherAFailureNorWhatIsTooLargeIsKept() throws IOException {
        for (int round = 0; round < 2; round++) {
            assertThatIOException().isThrownBy(() -> lately.of(body(-1)));
            lately.of(body(99));
        }
        assertThat(made).containsExactly(-1, 99, -1, 99);
    }
}
