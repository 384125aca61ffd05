package interco.http;

import interco.db.Tx;
import interco.document.Document;
import interco.document.DocumentDelivery;
import interco.document.Translations;
import io.javalin.http.Context;
import java.util.Optional;

/** The download of a document's bytes. It is always an attachment: a body may be HTML, and must not run as one of our pages. */
public final class DocumentBody {
    private DocumentBody() {}

    /** Returns nothing, since it has written the reply. */
    public static Optional<Object> write(Context ctx, Tx tx, Document document) {
        return write(ctx, document, document.body(tx));
    }

    /** As one receiver gets it. */
    public static Optional<Object> write(Context ctx, Tx tx, DocumentDelivery delivery) {
        Document document = Document.find(tx, delivery.documentId()).orElseThrow();
        return write(ctx, document, Translations.bodyFor(tx, document, delivery));
    }

    private static Optional<Object> write(Context ctx, Document document, byte[] body) {
        String type = document.contentType();
        ctx.contentType(type)
                .header(
                        "Content-Disposition",
                        "attachment; filename=\"%s.%s\""
                                .formatted(
                                        document.name(),
                                        type.contains("xml") ? "xml" : type.contains("json") ? "json" : "txt"))
                .result(body);
        return Optional.empty();
    }
}
