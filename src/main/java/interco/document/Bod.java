package interco.document;

import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.markup.Xml;
import interco.markup.XmlDraft;
import interco.noun.DocumentName;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * What an OAGIS or Infor document says of itself. Any part may be missing.
 *
 * @param originalId the BODID of the document that it answers
 * @param error for a ConfirmBOD, what went wrong
 * @param succeeded whether a ConfirmBOD reports success and nothing else
 * @param wantsReply false where its verb asks for none, or only for one on an error
 */
public record Bod(
        @Nullable String name,
        @Nullable String id,
        @Nullable String originalId,
        @Nullable String error,
        boolean succeeded,
        boolean wantsReply) {
    static final Bod NONE = new Bod(null, null, null, null, false, true);

    /** A new document's root and ApplicationArea. It names no connection point, since it may go to a party. */
    public static XmlDraft draft(String name, String id, Instant at) {
        XmlDraft root = new XmlDraft(name.replace(".", ""))
                .attribute("xmlns", "http://schema.infor.com/InforOAGIS/2")
                .attribute("releaseID", "9.2");
        root.at("ApplicationArea", "Sender", "LogicalID").text("lid://interco");
        root.at("ApplicationArea", "CreationDateTime")
                .text(at.truncatedTo(ChronoUnit.SECONDS).toString());
        root.at("ApplicationArea", "BODID").text(id);
        return root;
    }

    static final class Reader implements Xml.Visitor {
        private static final int MOST_ERRORS = 5;

        private final List<String> verbAndNoun = new ArrayList<>();
        private final List<String> errors = new ArrayList<>();
        private String root = "";
        private @Nullable String id;
        private @Nullable String originalId;
        private int reports;
        private boolean done;
        private boolean success;
        private boolean failure;
        private boolean wantsReply = true;
        private @Nullable String reportedId;
        private @Nullable String description;

        @Override
        public void start(List<String> path, XMLStreamReader element) {
            String name = path.get(path.size() - 1);
            root = path.get(0);
            if (path.size() == 3 && name.equals("BOD") && reports++ > 0) {
                nextReport();
            }
            if (done) {
                return;
            }
            if (path.size() == 3 && path.get(1).equals("DataArea") && verbAndNoun.size() < 2) {
                wantsReply &= !verbAndNoun.isEmpty()
                        || !requireNonNullElse(element.getAttributeValue(null, "acknowledgeCode"), "")
                                .strip()
                                .matches("(?i)Never|OnError");
                verbAndNoun.add(name);
            }
            success |= name.equals("BODSuccessMessage");
            failure |= name.endsWith("FailureMessage") || name.equals("ErrorProcessMessage");
        }

        @Override
        public void text(List<String> path, String text) {
            if (done || path.size() < 3 || text.isBlank()) {
                return;
            }
            String parent = path.get(path.size() - 2);
            String name = path.get(path.size() - 1);
            if (name.equals("BODID") && path.size() == 3 && parent.equals("ApplicationArea")) {
                id = Text.line(text.strip());
            } else if (name.equals("BODID") && path.size() <= 5 && parent.equals("OriginalApplicationArea")) {
                if (path.contains("BOD")) {
                    reportedId = Text.line(text.strip());
                } else if (originalId == null) {
                    originalId = Text.line(text.strip());
                }
            } else if (name.equals("Description")
                    && (parent.equals("ErrorProcessMessage") || parent.equals("ChangeStatus"))
                    && errors.size() < MOST_ERRORS) {
                errors.add(text.strip());
            } else if (path.size() == 4 && parent.equals("BOD")) {
                report(name, Text.line(text.strip()));
            }
        }

        /** Of several documents that a ConfirmBOD reports on, the first that has failed is the one that it names. */
        private void nextReport() {
            done |= failure;
            if (!done) {
                reportedId = null;
                description = null;
                errors.clear();
            }
        }

        /** As OAGIS 10 has it. */
        private void report(String element, String text) {
            switch (element) {
                case "BODID" -> reportedId = reportedId == null ? text : reportedId;
                case "Description" -> description = description == null ? text : description;
                case "ProcessingResultCode" -> {
                    boolean good = text.matches("(?i)success(ful)?|succeeded|accepted|processed|ok");
                    success |= good;
                    failure |= !good;
                }
                default -> {}
            }
        }

        /** A verb may stand alone in the DataArea; the noun is then the rest of the root's name. */
        Bod bod() {
            String verb = verbAndNoun.isEmpty() ? null : verbAndNoun.get(0);
            String noun = verbAndNoun.size() == 2
                    ? verbAndNoun.get(1)
                    : verb != null && root.startsWith(verb) ? root.substring(verb.length()) : "";
            String name = verb + "." + noun;
            return new Bod(
                    verb != null && DocumentName.isValid(name) ? name : null,
                    id,
                    originalId == null || (reports > 1 && reportedId != null) ? reportedId : originalId,
                    errors.isEmpty() ? description : Text.line(String.join(" ", errors)),
                    success && !failure,
                    wantsReply);
        }
    }
}
