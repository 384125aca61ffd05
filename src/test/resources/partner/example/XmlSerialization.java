package example;

import interco.broker.spi.Entry;
import interco.broker.spi.Serialization;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** Entries as XML. Values are percent-encoded, since XML can't hold every character. */
public final class XmlSerialization implements Serialization {
    @Override
    public String name() {
        return "xml";
    }

    @Override
    public String label() {
        return "XML";
    }

    @Override
    public byte[] serialize(List<Entry> entries) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(body, "UTF-8");
            xml.writeStartElement("entries");
            for (Entry entry : entries) {
                write(xml, entry);
            }
            xml.writeEndElement();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        return body.toByteArray();
    }

    private static void write(XMLStreamWriter xml, Entry entry) throws XMLStreamException {
        xml.writeStartElement(entry.values() == null ? "withdrawal" : "record");
        xml.writeAttribute("table", entry.table());
        xml.writeAttribute("id", entry.id().toString());
        xml.writeAttribute("path", String.join(" ", entry.path()));
        xml.writeAttribute("at", entry.changedAt().toString());
        xml.writeAttribute("deleted", Boolean.toString(entry.deletedAtOrigin()));
        xml.writeAttribute("erased", Boolean.toString(entry.erased()));
        if (entry.values() != null) {
            for (Map.Entry<String, String> field : entry.values().entrySet()) {
                xml.writeEmptyElement("field");
                xml.writeAttribute("code", field.getKey());
                if (field.getValue() != null) {
                    xml.writeAttribute("value", URLEncoder.encode(field.getValue(), StandardCharsets.UTF_8));
                }
            }
        }
        xml.writeEndElement();
    }

    @Override
    public List<Entry> deserialize(byte[] body) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        List<Entry> entries = new ArrayList<>();
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new ByteArrayInputStream(body));
            xml.nextTag();
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    read(xml, entries);
                }
            }
        } catch (XMLStreamException | RuntimeException e) {
            throw new IOException(e);
        }
        return entries;
    }

    private static void read(XMLStreamReader xml, List<Entry> entries) {
        if (xml.getLocalName().equals("field")) {
            String value = xml.getAttributeValue(null, "value");
            entries.get(entries.size() - 1)
                    .values()
                    .put(
                            xml.getAttributeValue(null, "code"),
                            value == null ? null : URLDecoder.decode(value, StandardCharsets.UTF_8));
        } else {
            entries.add(new Entry(
                    xml.getAttributeValue(null, "table"),
                    UUID.fromString(xml.getAttributeValue(null, "id")),
                    List.of(xml.getAttributeValue(null, "path").split(" ")),
                    Instant.parse(xml.getAttributeValue(null, "at")),
                    xml.getLocalName().equals("record") ? new LinkedHashMap<>() : null,
                    Boolean.parseBoolean(xml.getAttributeValue(null, "deleted")),
                    Boolean.parseBoolean(xml.getAttributeValue(null, "erased"))));
        }
    }
}
