package interco.markup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.base.Json;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/**
 * A random body is written twice, with the old codes and with the new ones where they were chosen. Editing the first must give the second, byte
 * for byte, and a parser must read the new codes in it. {@code -Dseeds=1..5000} runs other seeds.
 */
class EditableBodyTest {
    private static final List<String> PATHS = List.of("//Line/ID", "//x:Line/@item");
    private static final List<String> CODES =
            List.of("DE-4711", "A&B", "<1>", "Öl", "x y", "€5", "𝄞", "it's", "\"q\"", "a]]>b", "0100", "日本");
    private static final List<String> ENCODINGS = List.of(
            "UTF-8",
            "UTF-8 BOM",
            "UTF-16LE BOM",
            "UTF-16BE BOM",
            "ISO-8859-1",
            "windows-1252",
            "Shift_JIS",
            "US-ASCII");

    private final StringBuilder before = new StringBuilder();
    private final StringBuilder after = new StringBuilder();
    private final List<String> chosen = new ArrayList<>();
    private Random random;
    private CharsetEncoder encoder;

    static IntStream seeds() {
        String[] range = System.getProperty("seeds", "1..40").split("\\.\\.", -1);
        return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void both(String text) {
        before.append(text);
        after.append(text);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void onlyTheChosenValuesOfXmlChange(int seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        String encoding = ENCODINGS.get(seed % ENCODINGS.size());
        Charset charset = Charset.forName(encoding.replace(" BOM", ""));
        encoder = charset.newEncoder();
        both((encoding.endsWith("BOM") ? "\uFEFF" : "")
                + "<?xml version='1.0' encoding=\"%s\"?>\r\n<!-- <Line item='no'> -->"
                        .formatted(encoding.replaceFirst("(LE|BE)? BOM", "")));
        both("<o:Order xmlns:o='urn:o' xmlns=\"urn:d\" xmlns:item='urn:i'>");
        IntStream.range(0, 1 + random.nextInt(seed % 5 == 0 ? 300 : 10)).forEach(i -> element("Order", 0));
        both("</o:Order >\n<?end <Line item='no'/> ?>");
        byte[] bytes = before.toString().getBytes(charset);

        EditableBody body = EditableBody.of(bytes, "application/xml", PATHS);
        assertThat(body.spots()).extracting(Spot::value).isEqualTo(chosen);
        assertThat(body.with(Spot::value)).isEqualTo(bytes);
        assertThat(body.with(spot -> "NEW")).isEqualTo(after.toString().getBytes(charset));

        UnaryOperator<String> next = code -> CODES.get((CODES.indexOf(code) + 1 + seed % 7) % CODES.size());
        byte[] edited = body.with(spot -> next.apply(spot.value()));
        assertThat(readByTheJdk(edited)).isEqualTo(chosen.stream().map(next).toList());
    }

    private static List<String> readByTheJdk(byte[] bytes) {
        try {
            NodeList nodes = (NodeList) XPathFactory.newDefaultInstance()
                    .newXPath()
                    .evaluate(
                            "//*[local-name()='Line']/*[local-name()='ID'] | //*[local-name()='Line']/@*[local-name()='item']",
                            new InputSource(new ByteArrayInputStream(bytes)),
                            XPathConstants.NODESET);
            return IntStream.range(0, nodes.getLength())
                    .mapToObj(i -> nodes.item(i).getTextContent().strip())
                    .filter(text -> !text.isEmpty())
                    .toList();
        } catch (XPathExpressionException e) {
            throw new AssertionError(e);
        }
    }

    private void element(String parent, int depth) {
        String local = any(depth > 3 ? List.of("ID", "Note") : List.of("Line", "Line", "ID", "ID", "Note", "Group"));
        String name = any(List.of("", "o:")) + local;
        both(any(List.of("", "\r\n  ", "\t", "<!--><ID>DE-4711</ID>-->", "<?pi <ID>?>")) + "<" + name);
        for (String attribute : List.of("n", any(List.of("item", "o:item")), "items")) {
            if (random.nextBoolean()) {
                String quote = any(List.of("'", "\""));
                both(any(List.of(" ", "\r\n ")) + attribute + any(List.of("=", " = ")) + quote);
                value(local.equals("Line") && attribute.endsWith("item"), this::escaped);
                both(quote);
            }
        }
        if (random.nextInt(8) == 0) {
            both(any(List.of("/>", " />", "></" + name + ">", "> </" + name + ">")));
            return;
        }
        both(">");
        if (local.equals("Line") || local.equals("Group")) {
            IntStream.range(0, random.nextInt(4)).forEach(i -> element(local, depth + 1));
            both(any(List.of("", "text", "<![CDATA[<ID>DE-4711</ID>]]>")));
        } else {
            text(parent.equals("Line") && local.equals("ID"));
        }
        both("</" + name + ">");
    }

    private void text(boolean isChosen) {
        List<String> spaces = List.of("", "", " ", "\r\n\t", "<!-- c -->");
        both(any(spaces));
        switch (random.nextInt(4)) {
            case 0 -> {
                both("<![CDATA[ ");
                write(
                        isChosen,
                        any(CODES.stream()
                                .filter(code -> encoder.canEncode(code) && !code.contains("]]>"))
                                .toList()),
                        code -> code);
                both("]]>");
            }
            case 1 -> {
                write(isChosen, "DE-4711", code -> "DE-");
                both("<!-- c --><![CDATA[");
                before.append("4711");
                after.append(isChosen ? "" : "4711");
                both("]]>");
            }
            default -> value(isChosen, this::escaped);
        }
        both(any(spaces));
    }

    private void value(boolean isChosen, UnaryOperator<String> spelling) {
        write(isChosen, any(CODES), spelling);
    }

    private void write(boolean isChosen, String code, UnaryOperator<String> spelling) {
        String written = spelling.apply(code);
        before.append(written);
        after.append(isChosen ? "NEW" : written);
        chosen.addAll(isChosen ? List.of(code) : List.of());
    }

    private String escaped(String code) {
        return code.codePoints()
                .mapToObj(c ->
                        "&<'\"]".indexOf(c) < 0 && encoder.canEncode(Character.toString(c)) && random.nextInt(6) > 0
                                ? Character.toString(c)
                                : any(List.of(
                                        "&#" + c + ";",
                                        "&#x" + Integer.toHexString(c) + ";",
                                        Map.of('&', "&amp;", '<', "&lt;", '\'', "&apos;")
                                                .getOrDefault(c > 127 ? ' ' : (char) c, "&#" + c + ";"))))
                .collect(joining());
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void onlyTheChosenValuesOfJsonChange(int seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        Charset charset = any(List.of(UTF_8, UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE));
        UnaryOperator<String> spelling = code -> random.nextBoolean()
                ? Json.write(code)
                : code.chars().mapToObj("\\u%04X"::formatted).collect(joining("", "\"", "\""));
        both(any(List.of("", "\uFEFF")) + "{ \"item\" : 1.10,\r\n\"a/b\": [null");
        for (int i = random.nextInt(seed % 5 == 0 ? 3000 : 10); i >= 0; i--) {
            both(",\n{\"note\":" + spelling.apply(any(CODES)) + ",\"parts\":{\"item\":1e3},\"item\""
                    + any(List.of(":", " :\t")));
            chosen.add(any(CODES));
            before.append(spelling.apply(chosen.get(chosen.size() - 1)));
            after.append("\"NEW\"");
            both(any(List.of("}", " }")));
        }
        both("]}\n");
        EditableBody body = EditableBody.of(
                before.toString().getBytes(charset),
                "application/json",
                List.of(any(List.of("/a~1b/*/item", "/a~1b/item"))));
        assertThat(body.spots()).extracting(Spot::value).isEqualTo(chosen);
        assertThat(body.with(spot -> "NEW")).isEqualTo(after.toString().getBytes(charset));
    }

    private static String edited(String body, String path, String value) {
        return new String(
                EditableBody.of(
                                body.getBytes(UTF_8),
                                body.startsWith("<") ? "text/xml" : "application/json",
                                List.of(path))
                        .with(spot -> value),
                UTF_8);
    }

    @Test
    void ofTwoAttributesWithOneLocalNameTheOneWithoutAPrefixIsMeant() {
        assertThat(edited("<I x:type='A' type='B' xsi:type='C'/>", "/I/@type", "N"))
                .isEqualTo("<I x:type='A' type='N' xsi:type='C'/>");
    }

    @Test
    void aNumberStaysOneWhereItsTranslationIsOne() {
        assertThat(edited("{\"a\":[4711, \"4711\", true, null]}", "/a", "12"))
                .isEqualTo("{\"a\":[12, \"12\", true, null]}");
        assertThat(edited("{\"a\":[1,2]}", "/a/1", "007")).isEqualTo("{\"a\":[1,\"007\"]}");
    }

    @Test
    void whatCannotBeWrittenIsRefusedWithTheCause() {
        assertThatThrownBy(() -> edited("<a><b><c>1</c></b></a>", "//b", "2"))
                .hasMessageContaining("holds other elements");
        assertThatThrownBy(() -> edited("<a>1</a>", "/", "2")).hasMessageContaining("holds other elements");
        assertThatThrownBy(() -> edited("<a>1</a>", "/a/text()", "\u0001")).hasMessageContaining("XML can't carry");
        assertThatThrownBy(() -> edited("{\"a\": [1, {}]}", "/a/*", "2")).hasMessageContaining("leads to an object");
        assertThatThrownBy(() -> edited("[" + "1,".repeat(1_000_001) + "1]", "/*", "2"))
                .hasMessageContaining("more than 1,000,000 values");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | <a><Signature xmlns='http://www.w3.org/2000/09/xmldsig#'/></a>
            true  | <a xmlns:ds='http://www.w3.org/2000/09/xmldsig#'><b><ds:Signature/></b></a>
            true  | <a><x:Signature><x:SignedInfo/></x:Signature></a>
            true  | <a><ApplicationArea><Signature>MIIB</Signature></ApplicationArea></a>
            false | <a xmlns:ds='http://www.w3.org/2000/09/xmldsig#'><cac:Signature><ID>1</ID></cac:Signature></a>
            true  | {"payload": "e30", "protected": "e30", "signature": "c2ln"}
            true  | {"no": 1, "signature": {"algorithm": "ES256", "value": "c2ln"}}
            true  | {"o": {"signature": {"signers": []}}}
            true  | {"proof": [{"proofValue": "z58"}]}
            true  | {"payload": "e30", "signatures": [{"signature": "c2ln"}]}
            false | {"no": 1, "signature": "on delivery"}
            """)
    void aSignatureIsToldFromWhatIsOnlyCalledOne(boolean signed, String body) {
        assertThat(EditableBody.of(
                                body.getBytes(UTF_8),
                                body.startsWith("<") ? "text/xml" : "application/json",
                                List.of("/none"))
                        .isSigned())
                .isEqualTo(signed);
    }
}
