package interco.http;

import io.javalin.http.Context;
import interco.files.export.Download;
/** Sends files. */
public final class Downloads {
private Downloads() {}

public static void send(Context ctx, Download download) {
ctx.contentType(download.format().contentType()).header("Content-Disposition", download.disposition()).result(download.open());
}
}
