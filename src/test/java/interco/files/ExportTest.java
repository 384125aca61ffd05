package interco.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Audit;
import interco.base.Json;
import interco.base.Slice;
import interco.data.table.FieldType;
import interco.data.table.TableSpec;
import interco.files.read.Cell;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private static final List<String> FORMATS = List.of("csv", "xlsx", "json");
    private static final List<String> PIECES = List.of(
            "a", "Z", "0", "007", "1.00", "1,234", " ", "=", "+", "-", "@", "'", "\"", ",", ";", "|", "é", "e\u0301",
            "東", "😀", "NULL", "NA", "Total", "_x000D_", "<&>", "sep=", "[{", "\u00a0", "%", "\\");
    private static final List<String> CONTROLS = List.of("\t", "\n", "\r", "\r\n", "\u0001", "\u001b", "\ufffe");

    private final Steward steward = new Steward(WORLD).withItems();
    private final TestCompany company = steward.company();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void importingAnExportChangesNothing(long seed) {
        Random random = new Random(seed);
        List<TableSpec.FieldSpec> fields = new ArrayList<>();
        List<FieldType> types = List.of(FieldType.values());
        for (int i = 0, count = 1 + random.nextInt(9); i < count; i++) {
            FieldType type = i < 2 && seed % 4 != 0 ? FieldType.TEXT : types.get(random.nextInt(types.size()));
            fields.add(new TableSpec.FieldSpec(
                    "f" + i,
                    Cell.trim(text(random, false) + i),
                    type,
                    null,
                    null,
                    type == FieldType.CHOICE ? List.of("=A", "a", "A", "1.0") : null,
                    null,
                    null));
        }
        String spec = Json.write(new TableSpec("It's [1]/2: \"x\"", List.of("f0"), fields));
        company.put("tables/any", spec);
        Map<String, Map<String, String>> records = new HashMap<>();
        for (int n = 0, count = 1 + random.nextInt(150); n < count; n++) {
            Map<String, String> values = new HashMap<>();
            fields.forEach(field -> values.put(
                    field.code(),
                    field.code().equals("f0")
                            ? value(random, field, false)
                            : random.nextInt(5) == 0 ? null : value(random, field, true)));
            if (!Cell.trim(values.get("f0")).isEmpty()) {
                records.put(values.get("f0"), values);
            }
        }
        company.raw(
                        "POST",
                        "tables/any/records/batch",
                        Json.write(Map.of("upsert", records.values())).getBytes(UTF_8),
                        "Content-Type",
                        "application/json")
                .ok();
        for (String format : FORMATS) {
            JsonNode report = steward.load(
                    "any", steward.export("any", "format=" + format).bytes(), "mode=replace");
            assertThat(report.get("differences")).as(format).isEmpty();
            assertThat(report.get("unchanged").asInt()).as(format).isEqualTo(records.size());
        }
    }

    private static String text(Random random, boolean controls) {
        return random.ints(1 + random.nextInt(4), 0, PIECES.size())
                .mapToObj(i -> controls && random.nextInt(6) == 0 ? CONTROLS.get(i % CONTROLS.size()) : PIECES.get(i))
                .collect(joining());
    }

    private static String value(Random random, TableSpec.FieldSpec field, boolean controls) {
        LocalDate date = LocalDate.ofEpochDay(random.nextInt(80_000) - 50_000);
        return switch (field.type()) {
            case TEXT -> text(random, controls);
            case INTEGER -> Long.toString(random.nextLong() >> (11 + random.nextInt(53)));
            case DECIMAL ->
                BigDecimal.valueOf(
                                random.nextLong() >> random.nextInt(64), random.nextBoolean() ? 3 : random.nextInt(22))
                        .toPlainString();
            case BOOLEAN -> Boolean.toString(random.nextBoolean());
            case DATE -> date.toString();
            case DATETIME ->
                date
                        + List.of("T08:30Z", "T23:59:59.120+05:30", "T00:00:00-08:00")
                                .get(random.nextInt(3));
            case CHOICE -> field.options().get(random.nextInt(field.options().size()));
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx", "json"})
    void anExportFillsAnEmptyTableWithTheSameValues(String format) {
        company.upsert(
                "item",
                "{no: '007', name: '=1+1', price: '-0.299999999999999989', since: '1899-12-31'}",
                "{no: 'NA', name: \"'-a \\\"b\\\",\\r\\nc_x0041_\", price: '1.000', since: '2026-04-03', blocked: false}");
        Steward other = new Steward(WORLD).withItems();
        other.load("item", steward.export("item", "format=" + format).bytes(), "");
        assertThat(other.rows("item")).hasSize(2).isEqualTo(steward.rows("item"));
    }

    @Test
    void noCellRunsAsAFormula() throws IOException {
        company.upsert(
                "item", "{no: '@a', name: '=1+1', price: '-1.50', since: '2026-04-03'}", "{no: 'b', name: '\\t+2'}");
        Reply csv = steward.export("item", "");
        assertThat(csv.text())
                .isEqualTo("\ufeffNo.,Name,Price,Since,Blocked\r\n'@a,'=1+1,-1.50,2026-04-03,\r\nb,\"'\t+2\",,,\r\n");
        assertThat(csv.header("Content-Disposition")).isEqualTo("attachment; filename=\"item.csv\"");
        try (ReadableWorkbook book = new ReadableWorkbook(
                new ByteArrayInputStream(steward.export("item", "format=xlsx").bytes()))) {
            Row row = book.getFirstSheet().read().get(1);
            assertThat(row.getCell(1).getType()).isEqualTo(CellType.STRING);
            assertThat(row.getCell(1).asString()).isEqualTo("=1+1");
            assertThat(row.getCell(2).asNumber()).isEqualByComparingTo("-1.5");
            assertThat(row.getCell(3).asDate().toLocalDate()).isEqualTo("2026-04-03");
        }
    }

    @Test
    void aFilteredListIsExportedOverManyPages() {
        steward.load(
                "item",
                IntStream.range(10_000, 15_000)
                        .mapToObj(n -> n + "," + (n % 10 == 0 ? "Lamp" : "Desk") + "," + n + "\n")
                        .collect(joining("", "No.,Name,Price\n", "")),
                "");
        assertThat(steward.exported("item", "q=desk&f.price=10001..14998"))
                .hasSize(4499)
                .startsWith("10001,Desk,10001,,")
                .endsWith("14998,Desk,14998,,")
                .doesNotHaveDuplicates();
    }

    @Test
    void anExportShowsOneMomentWhileKeysMoveAcrossItsPages() {
        steward.load(
                "item", IntStream.range(10_000, 16_000).mapToObj(n -> n + "\n").collect(joining("", "No.\n", "")), "");
        String path = company.pathOf("item", "10000");
        AtomicBoolean exporting = new AtomicBoolean(true);
        CompletableFuture<Void> renames = CompletableFuture.runAsync(() -> {
            for (int n = 0; exporting.get(); n++) {
                company.patch(path, "{values: {no: '%s'}}", n % 2 == 0 ? "z" : "0");
            }
        });
        try {
            for (int i = 0; i < 8; i++) {
                assertThat(steward.exported("item", "").size()).isEqualTo(6000);
            }
        } finally {
            exporting.set(false);
            renames.join();
        }
    }

    private static String mark() {
        Instant now = WORLD.features().core.database().now();
        WORLD.pass(Duration.ofMinutes(1));
        return now.toString();
    }

    @Test
    void thePastAndTheChangesSinceItAreExported() {
        String start = mark();
        steward.load("item", "No.,Name\n1,kept\n2,edited\n3,renamed\n4,deleted\n5,restored\n", "");
        String monthEnd = mark();
        company.upsert(
                "item",
                "{no: '2', name: 'once'}",
                "{no: '5', name: 'away'}",
                "{no: '6', name: 'new'}",
                "{no: '7', name: 'brief'}");
        company.upsert("item", "{no: '2', name: 'twice'}", "{no: '5', name: 'restored'}");
        company.edit("item", "3", "{no: '30'}");
        company.delete(company.pathOf("item", "4"));
        company.delete(company.pathOf("item", "7"));

        assertThat(steward.exported("item", "asOf=" + start)).isEmpty();
        assertThat(steward.exported("item", "asOf=" + monthEnd))
                .containsExactlyInAnyOrder("1,kept,,,", "2,edited,,,", "3,renamed,,,", "4,deleted,,,", "5,restored,,,");
        assertThat(steward.exported("item", "f.name=edited&asOf=" + monthEnd)).containsExactly("2,edited,,,");
        assertThat(steward.exported("item", "since=" + monthEnd))
                .containsExactlyInAnyOrder(
                        "2,twice,,,,updated,", "30,renamed,,,,renamed,3", "4,deleted,,,,deleted,", "6,new,,,,created,");
        for (String format : FORMATS) {
            assertThat(steward.load(
                                    "item",
                                    steward.export("item", "since=" + monthEnd + "&format=" + format)
                                            .bytes(),
                                    "")
                            .get("changeSet")
                            .isNull())
                    .as(format)
                    .isTrue();
        }
    }

    @Test
    void aWithdrawalIsMarkedAndDoesNotComeBackByImport() {
        Steward spoke = new Steward(WORLD);
        company.upsert("item", "{no: '1'}", "{no: '2'}");
        spoke.company().link(company.publish("items", "item")).subscribe(company, "items");
        WORLD.settle();
        String before = mark();
        company.delete(company.pathOf("item", "2"));
        WORLD.settle();
        String after = mark();
        assertThat(spoke.exported("item", "since=" + before)).containsExactly("2,,,,,withdrawn,");
        assertThat(spoke.load("item", spoke.export("item", "status=withdrawn").bytes(), "")
                        .get("changeSet")
                        .isNull())
                .isTrue();
        company.upsert("item", "{no: '2', name: 'back'}");
        WORLD.settle();
        assertThat(spoke.exported("item", "asOf=" + before)).containsExactlyInAnyOrder("1,,,,", "2,,,,");
        assertThat(spoke.exported("item", "asOf=" + after)).containsExactly("1,,,,");
        assertThat(spoke.exported("item", "status=withdrawn&asOf=" + after)).containsExactly("2,,,,,withdrawn,");
    }

    @Test
    void theWithdrawnRecordsSinceATimeComeWithoutTheOtherChanges() {
        Steward spoke = new Steward(WORLD);
        company.upsert("item", "{no: '1'}", "{no: '2'}", "{no: '3'}");
        spoke.company().link(company.publish("items", "item")).subscribe(company, "items");
        WORLD.settle();
        spoke.company().upsert("item", "{no: 'own'}");
        company.delete(company.pathOf("item", "3"));
        WORLD.settle();
        String before = mark();
        company.upsert("item", "{no: '1', name: 'changed'}", "{no: '4'}");
        company.delete(company.pathOf("item", "2"));
        spoke.company().delete(spoke.company().pathOf("item", "own"));
        WORLD.settle();
        assertThat(spoke.exported("item", "since=" + before)).hasSize(4);
        assertThat(spoke.exported("item", "status=withdrawn&since=" + before)).containsExactly("2,,,,,withdrawn,");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format=pdf",
                "asOf=yesterday",
                "f.nope=1",
                "f.price=cheap",
                "fromat=csv",
                "asOf=2026-01-01T00:00Z&since=2026-01-01T00:00Z"
            })
    void aMistypedRequestIsRefused(String query) {
        assertThat(steward.status("tables/item/export?" + query)).isEqualTo(422);
    }

    @Test
    void aValueTooLongForExcelIsNamedAndNotCut() {
        company.upsert("item", "{no: '1', name: '" + "x".repeat(40_000) + "'}");
        assertThat(company.send("GET", "tables/item/export?format=xlsx").refused(413))
                .contains("Name", "CSV");
    }

    @Test
    void onlyTheOperatorsExportIsAudited() {
        new Steward(company.withRole("viewer")).export("item", "");
        steward.export("item", "");
        assertThat(WORLD.features()
                        .core
                        .database()
                        .in(
                                company.actor().companyId(),
                                tx -> Audit.list(tx, Audit.Search.ALL, Slice.Request.first(10)))
                        .items())
                .filteredOn(entry -> entry.action().equals("Exported records"))
                .extracting(Audit.Entry::subject)
                .containsExactly("Item");
    }
}
