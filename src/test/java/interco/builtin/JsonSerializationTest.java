package interco.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import interco.broker.spi.Entry;
import interco.builtin.json.JsonSerialization;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSerializationTest {
    private static final UUID ID = new UUID(1, 2);
    private static final Instant AT = Instant.ofEpochMilli(5);

    private final JsonSerialization json = new JsonSerialization();

    private static byte[] body(String loose) {
        return loose.replace("HEAD", "'table':'t','path':[],'fields':['a']")
                .replace("ID", "'id':'" + ID + "'")
                .replace('\'', '"')
                .getBytes(UTF_8);
    }

    @Test
    void entriesOfAnyMixArriveAsTheyWereAndEachReaderGetsItsOwnList() throws IOException {
        List<Entry> entries = List.of(
                new Entry("t", ID, List.of("x"), AT, Map.of("a", "\"\\\n\u001f🍞"), false, false),
                new Entry("t", ID, List.of("x"), AT, null, true, false),
                new Entry("t", ID, List.of("x"), AT, Collections.singletonMap("b", null), false, false),
                new Entry("t", ID, List.of("x", "y"), AT, Map.of("b", "1"), false, false),
                new Entry("u", ID, List.of("x", "y"), AT, null, true, true));
        byte[] body = json.serialize(entries);
        json.deserialize(body).clear();
        assertThat(json.deserialize(body)).isEqualTo(entries);
    }

    @Test
    void membersMayComeInAnyOrderAmongUnknownOnes() throws IOException {
        assertThat(json.deserialize(
                        body("[{'records':[{'values':[1.50],'new':{'x':[1]},'at':5,ID}],'new':[{}],HEAD}]")))
                .containsExactly(new Entry("t", ID, List.of(), AT, Map.of("a", "1.50"), false, false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "[",
                "[1]",
                "[{HEAD}]",
                "[{HEAD,'records':[{}]}]",
                "[{HEAD,'records':[{'id':'1-1-1-1-1'}]}]",
                "[{HEAD,'records':[{ID,'values':[]}]}]",
                "[{HEAD,'records':[{ID,'values':[[]]}]}]",
                "[{HEAD,'records':[{ID,'at':'noon'}]}]",
                "[{HEAD,'records':[{ID,'deleted':1}]}]",
                "[{HEAD,'records':[{ID,'values':['cut",
                "[{HEAD,'records':[]}] [{HEAD,'records':[{ID}]}]",
                "[{'table':'t','path':[null],'fields':[],'records':[]}]"
            })
    void whatIsMalformedIsRefusedWhole(String loose) {
        assertThatIOException().isThrownBy(() -> json.deserialize(body(loose)));
    }
}
