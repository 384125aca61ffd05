package interco.data.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.data.table.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangeFormatTest {
    private static final List<String> TEXTS =
            List.of("a", "0", "1", "\u001e", "\u001f", "\u001e1", "\u001e0\u001f", "Ærø 🍞", "x".repeat(300));
    private static final List<Long> NUMBERS =
            List.of(0L, 1L, 63L, 64L, 127L, 128L, 1L << 31, 1_800_000_000_000L, 1L << 60);

    private final Random random = new Random(1);

    @Test
    void anyBatchIsReadAsItWasWritten() {
        for (int round = 0; round < 500; round++) {
            List<Change> batch =
                    Stream.generate(this::change).limit(random.nextInt(8)).toList();
            assertThat(ChangeFormat.read(ChangeFormat.write(batch))).isEqualTo(batch);
        }
    }

    /** Logs are stored in this form, so every later release must read it. */
    @Test
    void theStoredBytesStayReadable() {
        UUID id = new UUID(1, 2);
        Change change = new Change(
                id,
                2,
                Change.Event.UPDATED,
                Values.EMPTY.with(Map.of(0, "A", 2, "b\u001f")),
                Collections.singletonMap(2, null),
                7,
                1000,
                new UUID(3, 4),
                new UUID(5, 6),
                "p",
                true,
                false,
                Set.of(2),
                false,
                9L,
                Map.of(2, "c"),
                false,
                null);
        assertThat(
                        ChangeFormat.read(
                                HexFormat.of()
                                        .parseHex(
                                                "55ff01000000000000000100000000000000020207e80706411f1f621e310000000000000005000000000000000600000000000000030000000000000004010200017009010201020163")))
                .containsExactly(change);
    }

    private Change change() {
        return new Change(
                id(),
                pick(NUMBERS),
                pick(List.of(Change.Event.values())),
                Values.EMPTY.with(slots()),
                slots(),
                pick(NUMBERS),
                pick(NUMBERS),
                perhaps(id()),
                perhaps(id()),
                pick(List.of("", "one", "one two")),
                random.nextBoolean(),
                random.nextBoolean(),
                slots().keySet(),
                random.nextBoolean(),
                perhaps(random.nextLong(1, 3)),
                slots(),
                random.nextBoolean(),
                perhaps(id()));
    }

    /** There are few, so that a change's ids are often the same. */
    private UUID id() {
        return new UUID(-1, random.nextInt(3));
    }

    private Map<Integer, String> slots() {
        Map<Integer, String> slots = new HashMap<>();
        random.ints(random.nextInt(4), 0, pick(List.of(3, 200))).forEach(slot -> slots.put(slot, perhaps(pick(TEXTS))));
        return slots;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> T perhaps(T value) {
        return random.nextInt(3) == 0 ? null : value;
    }

    @Test
    void aBatchOfALaterFormatIsRefused() {
        byte[] batch = ChangeFormat.write(List.of(change()));
        assertThat(batch[0]).isEqualTo((byte) 1);
        batch[0] = 2;
        assertThatThrownBy(() -> ChangeFormat.read(batch)).hasMessageContaining("later release");
    }
}
