package interco.web.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import interco.document.Body;
import interco.document.Document;
import interco.document.Documents;
import interco.markup.Outline;
import interco.markup.Xml;
import interco.web.Form;
import interco.web.Option;
import interco.web.Visit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The document that a form's paths are picked from and tried on: the one pasted into {@code sample}, or else the one chosen in {@code sampleOf}.
 *
 * @param recent the documents that can be chosen
 */
public record SampleDocument(List<Option> recent, @Nullable Body body, List<Outline.Line> outline) {
    private static final int MOST_OFFERED = 10;

    /** A form that is shown for the first time gets the newest. One that can't be read is an error on the form. */
    static SampleDocument of(Visit visit, Tx tx, List<String> names) {
        Form form = visit.form();
        List<Document> recent = names.stream()
                .flatMap(name -> Documents.search(
                        tx,
                        new Documents.Search(null, name, null, null, null, false),
                        Slice.Request.first(MOST_OFFERED))
                        .items()
                        .stream())
                .sorted(Comparator.comparing(Document::number).reversed())
                .limit(MOST_OFFERED)
                .toList();
        if (!form.has("sampleOf") && !recent.isEmpty()) {
            form.set("sampleOf", recent.get(0).id());
        }
        List<Option> options = Option.all(
                recent, document -> document.id().toString(), document -> document.name() + " " + document.messageId());
        try {
            Optional<Body> body = form.given("sample") != null
                    ? Optional.of(Body.of(form.get("sample").strip().getBytes(UTF_8), null))
                    : Ids.parse(form.given("sampleOf"))
                            .flatMap(id -> Document.find(tx, id))
                            .map(document -> Body.of(document.body(tx), document.contentType()));
            return new SampleDocument(
                    options,
                    body.orElse(null),
                    body.map(one -> Outline.of(one.bytes(), one.contentType())).orElse(List.of()));
        } catch (Refusal refusal) {
            form.reject(Refusal.invalid("sample", refusal.detail()));
            return new SampleDocument(options, null, List.of());
        }
    }

    boolean isJson() {
        return body != null && Xml.is(body.contentType(), "json");
    }

    /** The start of a body, or null unless it is text. */
    static @Nullable String start(byte[] body) {
        int most = 20_000;
        return Text.fromUtf8(body)
                .filter(Text::isStorable)
                .map(text -> text.length() > most ? text.substring(0, most) + "…" : text)
                .orElse(null);
    }
}
