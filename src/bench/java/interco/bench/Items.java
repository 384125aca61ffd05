package interco.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The invented records that every scenario uses: items of 12 fields. */
final class Items {
    static final List<String> FIELDS = List.of(
            "no",
            "description",
            "description2",
            "category",
            "vendor",
            "gtin",
            "price",
            "cost",
            "weight",
            "valid_from",
            "blocked",
            "lead_days");
    static final List<String> TYPES = List.of(
            "text", "text", "text", "text", "text", "text", "decimal", "decimal", "decimal", "date", "boolean",
            "integer");
    static final String TABLE = IntStream.range(0, FIELDS.size())
            .mapToObj(i -> "{code: '%s', type: '%s'}".formatted(FIELDS.get(i), TYPES.get(i)))
            .collect(joining(",", "{key: ['no'], fields: [", "]}"));
    static final int BATCH = 1000;

    private static final List<String> WORDS =
            List.of("birch zinc felt linen granite cork amber slate screw rivet clamp spindle nozzle pulley socket shim"
                    .split(" "));

    private Items() {}

    static String key(int n) {
        return "ITEM-" + Integer.toString(100_000_000 + n).substring(1);
    }

    static List<String> values(int n) {
        SplittableRandom random = new SplittableRandom(n);
        IntFunction<String> words = count ->
                random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" "));
        Supplier<String> amount =
                () -> BigDecimal.valueOf(random.nextInt(100_000), 2).toPlainString();
        return List.of(
                key(n),
                words.apply(6),
                words.apply(4),
                words.apply(2),
                words.apply(2),
                Long.toString(5_701_000_000_000L + random.nextInt(1_000_000_000)),
                amount.get(),
                amount.get(),
                amount.get(),
                LocalDate.ofEpochDay(18_000 + n % 2000).toString(),
                Boolean.toString(n % 20 == 0),
                Integer.toString(n % 60));
    }

    static String json(int n) {
        List<String> values = values(n);
        return IntStream.range(0, FIELDS.size())
                .mapToObj(i -> "\"" + FIELDS.get(i) + "\":\"" + values.get(i) + "\"")
                .collect(joining(",", "{", "}"));
    }

    static List<byte[]> batches(int records, IntFunction<String> json) {
        return IntStream.range(0, records / BATCH)
                .mapToObj(batch -> IntStream.range(batch * BATCH, (batch + 1) * BATCH)
                        .mapToObj(json)
                        .collect(joining(",", "{\"upsert\":[", "]}"))
                        .getBytes(UTF_8))
                .toList();
    }
}
