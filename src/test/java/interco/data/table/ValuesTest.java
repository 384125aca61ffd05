package interco.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValuesTest {
    private static final int SLOTS = 40;
    private static final List<String> PIECES = List.of(
            "a",
            "0",
            "1",
            " ",
            "\n",
            "\u007f",
            "å",
            "€",
            "😀",
            "\u001e",
            "\u001f",
            "d83d",
            "$1\\",
            "\0",
            "\ud83d",
            "\ude00",
            "a longer text");

    private final Random random = new Random(1);

    private Map<Integer, String> someChanges() {
        Map<Integer, String> changes = new HashMap<>();
        int width = 1 + random.nextInt(SLOTS);
        for (int left = random.nextInt(SLOTS); left > 0; left--) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(4), 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
            changes.put(random.nextInt(width), text.isEmpty() ? null : text.toString());
        }
        return changes;
    }

    @Test
    void checkedOrNotTheyBehaveAsAnArrayOfTextsThroughAnyChanges() {
        for (int record = 0; record < 300; record++) {
            Values values = Values.EMPTY;
            String[] model = new String[SLOTS];
            for (int round = 0; round < 5; round++) {
                Map<Integer, String> changes = someChanges();
                Map<Integer, String> replaced = new HashMap<>();
                changes.forEach((slot, text) -> {
                    if (!Objects.equals(model[slot], text)) {
                        replaced.put(slot, model[slot]);
                    }
                    model[slot] = text;
                });
                Values before = values;
                values = before.with(changes);
                String[] read = new String[SLOTS];
                Arrays.setAll(read, values::get);
                assertThat(read).isEqualTo(model);
                assertThat(before.differingFrom(values)).isEqualTo(replaced);
                assertThat(values.with(replaced)).isEqualTo(before).hasSameHashCodeAs(before);
                assertThat(Values.read(values.stored()).toJson()).isEqualTo(values.toJson());
                assertThat(Json.read(Json.write(values), Values.class)).isEqualTo(values);
            }
        }
    }

    @Test
    void theirStoredFormIsFixed() {
        Values values = Values.EMPTY.with(Map.of(1, "å\u001e", 3, "\u001f1", 4, ""));
        assertThat(new String(values.stored(), UTF_8)).isEqualTo("\u001få\u001e0\u001f\u001f\u001e11");
        assertThat(Json.write(values)).isEqualTo("[null,\"å\\u001E\",null,\"\\u001F1\"]");
        assertThat(Values.read("a\u001f\u001f".getBytes(UTF_8))).isEqualTo(Values.EMPTY.with(Map.of(0, "a")));
    }

    @Test
    void theirSizeIsInBytesWithoutSeparators() {
        assertThat(Values.EMPTY.bytes()).isZero();
        assertThat(Values.EMPTY.with(Map.of(0, "ab", 5, "å€")).bytes()).isEqualTo(7);
    }
}
