package interco.http;

import interco.files.export.Download;
import io.javalin.http.Context;

/** Sends files. */
public final class Downloads {
    private Downloads() {}

    public static void send(Context ctx, Download download) {
        ctx.contentType(download.format().contentType())
                .header("Content-Disposition", download.disposition())
                .result(download.open());
    }
}
