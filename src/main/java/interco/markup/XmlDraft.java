package interco.markup;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.codehaus.stax2.XMLOutputFactory2;

/** An element of a document that is being made. What is put into it stands in the order in which it was first named. */
public final class XmlDraft {
    private static final XMLOutputFactory FACTORY = factory();

    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final Map<WrittenPath.Step, XmlDraft> children = new LinkedHashMap<>();
    private String text = "";

    public XmlDraft(String name) {
        this.name = name;
    }

    private static XMLOutputFactory factory() {
        WstxOutputFactory factory = new WstxOutputFactory();
        factory.setProperty(XMLOutputFactory2.XSP_NAMESPACE_AWARE, false);
        return factory;
    }

    /** The element that these names lead to, which is made if need be. */
    public XmlDraft at(String... names) {
        return at(
                Stream.of(names).map(one -> new WrittenPath.Step(one, Map.of())).toList());
    }

    private XmlDraft at(List<WrittenPath.Step> steps) {
        XmlDraft element = this;
        for (WrittenPath.Step step : steps) {
            element = element.children.computeIfAbsent(step, unseen -> new XmlDraft(step.name()));
            element.attributes.putAll(step.attributes());
        }
        return element;
    }

    /** Returns the element that has the value. */
    public XmlDraft put(WrittenPath path, String value) {
        XmlDraft element = at(path.steps());
        return path.attribute() == null ? element.text(value) : element.attribute(path.attribute(), value);
    }

    public boolean isNamed(String other) {
        return name.equals(other);
    }

    public XmlDraft text(String value) {
        text = value;
        return this;
    }

    public XmlDraft attribute(String attribute, String value) {
        attributes.put(attribute, value);
        return this;
    }

    /** As a document in UTF-8. What XML {@linkplain Xml#canCarry can't carry} becomes a space. */
    public byte[] bytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            XMLStreamWriter writer = FACTORY.createXMLStreamWriter(bytes, "UTF-8");
            writer.writeStartDocument();
            write(writer, "\n");
            writer.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return bytes.toByteArray();
    }

    private void write(XMLStreamWriter writer, String indent) throws XMLStreamException {
        writer.writeCharacters(indent);
        writer.writeStartElement(name);
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            writer.writeAttribute(attribute.getKey(), Xml.carried(attribute.getValue()));
        }
        for (XmlDraft child : children.values()) {
            child.write(writer, indent + "  ");
        }
        writer.writeCharacters(children.isEmpty() ? Xml.carried(text) : indent);
        writer.writeEndElement();
    }
}
