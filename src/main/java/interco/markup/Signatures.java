package interco.markup;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamReader;

/** Tells whether XML is signed: by an XML Signature anywhere, or by whatever stands in the Signature of OAGIS's ApplicationArea. */
final class Signatures implements Xml.Visitor {
    private static final String SIGNATURE = "Signature";

    private final Set<String> declarations = new HashSet<>();
    private boolean found;

    @Override
    public void start(List<String> path, XMLStreamReader element) {
        for (int i = 0; i < element.getAttributeCount(); i++) {
            if (element.getAttributeValue(i).equals("http://www.w3.org/2000/09/xmldsig#")) {
                declarations.add(element.getAttributeLocalName(i));
            }
        }
        // UBL has a Signature of its own, which only names who signs.
        String name = element.getLocalName();
        found |= switch (path.get(path.size() - 1)) {
            case SIGNATURE ->
                declarations.contains(
                        name.equals(SIGNATURE) ? "xmlns" : "xmlns:" + name.substring(0, name.indexOf(':')));
            case "SignedInfo", "SignatureValue" -> path.contains(SIGNATURE);
            default -> false;
        };
    }

    @Override
    public void text(List<String> path, String text) {
        found |= path.size() > 2
                && path.get(1).equals("ApplicationArea")
                && path.get(2).equals(SIGNATURE);
    }

    boolean found() {
        return found;
    }
}
