package interco.http;

import interco.db.Tx;
import interco.document.Document;
import io.javalin.http.Context;
import java.util.Optional;

/** The download of a document's bytes. It is always an attachment: a body may be HTML, and must not run as one of our pages. */
public final class DocumentBody {
    private DocumentBody() {}

    /** Returns nothing, since it has written the reply. */
    public static Optional<Object> write(Context ctx, Tx tx, Document document) {
        String type = document.contentType();
        ctx.contentType(type)
                .header(
                        "Content-Disposition",
                        "attachment; filename=\"%s.%s\""
                                .formatted(
                                        document.name(),
                                        type.contains("xml") ? "xml" : type.contains("json") ? "json" : "txt"))
                .result(document.body(tx));
        return Optional.empty();
    }
}
