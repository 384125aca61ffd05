package interco.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Reads XML in whatever encoding it declares, by local names only. A DTD is refused, and nothing is ever fetched. */
public final class Xml {
    private static final WstxInputFactory FACTORY = factory();

    /** What XML 1.0 has no way to write. */
    private static final Pattern UNWRITABLE = Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]");

    /** Is told of the elements in order. The path is of local names, from the root to the element. */
    public interface Visitor {
        void start(List<String> path, XMLStreamReader element);

        void text(List<String> path, String text);

        default void end() {}
    }

    private Xml() {}

    private static WstxInputFactory factory() {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        // Senders use prefixes that they never declare, and only local names matter here.
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Json.DEEPEST);
        return factory;
    }

    static String local(String name) {
        return name.substring(name.indexOf(':') + 1);
    }

    /** Whether paths see an attribute. Of several with one local name, that is the one without a prefix, or else the first. */
    static boolean counts(String attribute, Predicate<String> isTaken) {
        return !attribute.startsWith("xmlns") && (attribute.indexOf(':') < 0 || !isTaken.test(local(attribute)));
    }

    /** Whether a content type is of a kind, "xml" or "json". */
    public static boolean is(String contentType, String kind) {
        return contentType.toLowerCase(Locale.ROOT).matches("[^;]*[/+]" + kind + " *(;.*)?");
    }

    public static <V extends Visitor> V walk(byte[] bytes, String contentType, V visitor) throws XMLStreamException {
        return walk(open(bytes, contentType), visitor);
    }

    private static XMLStreamReader open(byte[] bytes, String contentType) throws XMLStreamException {
        // Text that came inside JSON is UTF-8 by now, whatever it declares. Other encodings are hardly ever valid
        // UTF-8.
        Optional<String> text = Text.fromUtf8(bytes).filter(Text::isStorable);
        return text.isPresent()
                ? FACTORY.createXMLStreamReader(new StringReader(text.get().replaceFirst("^\uFEFF", "")))
                : FACTORY.createXMLStreamReader(new ByteArrayInputStream(bytes), charset(contentType));
    }

    /** The encoding in which {@link #walk} reads a body, and whether the body is sure to be read in it by others too. */
    record Encoding(Charset charset, boolean certain) {}

    static Encoding encoding(byte[] bytes, String contentType) throws XMLStreamException {
        XMLStreamReader reader = open(bytes, contentType);
        return reader.getEncoding() != null
                ? new Encoding(Charset.forName(reader.getEncoding()), true)
                : new Encoding(
                        UTF_8,
                        Stream.of(reader.getCharacterEncodingScheme(), charset(contentType))
                                .allMatch(name -> name == null || name.matches("(?i)utf-?8")));
    }

    private static @Nullable String charset(String contentType) {
        Matcher charset = Pattern.compile("(?i); *charset=\"?([\\w-]+)").matcher(contentType);
        return charset.find() ? charset.group(1) : null;
    }

    private static <V extends Visitor> V walk(XMLStreamReader reader, V visitor) throws XMLStreamException {
        List<String> path = new ArrayList<>();
        while (reader.hasNext()) {
            switch (reader.next()) {
                case XMLStreamConstants.DTD ->
                    throw Refusal.invalid("body", "The XML has a DTD, which is not accepted. Remove its <!DOCTYPE …>.");
                case XMLStreamConstants.START_ELEMENT -> {
                    path.add(local(reader.getLocalName()));
                    visitor.start(path, reader);
                }
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> visitor.text(path, reader.getText());
                case XMLStreamConstants.END_ELEMENT -> {
                    path.remove(path.size() - 1);
                    visitor.end();
                }
                default -> {}
            }
        }
        return visitor;
    }

    public static boolean canCarry(String text) {
        return !UNWRITABLE.matcher(text).find();
    }

    static String carried(String text) {
        return UNWRITABLE.matcher(text).replaceAll(" ");
    }
}
