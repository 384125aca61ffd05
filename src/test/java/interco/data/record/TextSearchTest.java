package interco.data.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import interco.testing.TestCompany;
import interco.testing.World;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSearchTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no", "name");

    private static List<String> found(TestCompany in, String text) {
        return in.items("tables/item/records?q=" + URLEncoder.encode(text, UTF_8)).stream()
                .map(record -> record.at("/values/no").asText())
                .toList();
    }

    @Test
    void everyPartOfAValueFindsItInEitherCase() {
        String name = "McKay-Zx@[bolt 1200";
        company.upsert("item", "{no: '#', name: '%s'}".formatted(name), "{no: '##', name: 'ünd'}");
        for (int start = 0; start < name.length(); start++) {
            for (int end = start + 2; end <= Math.min(name.length(), start + 6); end++) {
                String part = name.substring(start, end);
                assertThat(found(company, part.toLowerCase(Locale.ROOT)))
                        .as(part)
                        .containsExactly("#");
                assertThat(found(company, part.toUpperCase(Locale.ROOT)))
                        .as(part)
                        .containsExactly("#");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Rødgrød med fløde, GRØD MED",
        "İZMİR ÇAYI, izmir cayi",
        "300 \u212aelvin °, kelvin °",
        "Ταχύς, ΤΑΧΥΣ",
        "Müller Berlin, berlin muller",
        "Muller, müller",
        "Mu\u0308ller, müller",
        "Mu\u0308ller, muller",
        "Straße, strasse",
        "Strasse, straße",
        "Łódź, lodz",
        "Œuvre, oeuvre",
        "Ёлка, елка",
        "Đà Nẵng, nang da",
        "東京 (é) [x]^, 東京 (e) [x]^",
        "é\\d+, e\\d+"
    })
    void caseAccentsAndTheOrderOfWordsDoNotCount(String name, String text) {
        company.upsert("item", "{no: '1', name: %s}".formatted(Json.write(name)), "{no: '2', name: 'med é'}");
        assertThat(found(company, text)).containsExactly("1");
    }

    @Test
    void aChangedValueIsFoundAlsoAtASubscriber() {
        company.upsert("item", "{no: '1', name: 'Oak'}");
        TestCompany spoke = world.company().link(company.publish("items", "item"));
        spoke.subscribe(company, "items");
        world.settle();
        company.edit("item", "1", "{name: 'Walnut'}");
        world.settle();
        for (TestCompany one : List.of(company, spoke)) {
            assertThat(found(one, "walnut")).containsExactly("1");
            assertThat(found(one, "oak")).isEmpty();
        }
    }

    @Test
    void theStoredBitsStayTheSame() {
        assertThat(TextSearch.trigrams("Steel bolt, 12 mm".getBytes(UTF_8))).isEqualTo(0x8110000080040L);
        assertThat(TextSearch.trigrams("ab 123 жук c".getBytes(UTF_8))).isZero();
    }
}
