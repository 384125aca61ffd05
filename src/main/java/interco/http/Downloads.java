package interco.http;

import interco.access.Actor;
import interco.files.export.Download;
import interco.files.export.ExportFormat;
import interco.files.export.HistoryExport;
import io.javalin.http.Context;
import java.time.ZoneId;

/** Sends files. */
public final class Downloads {
    private Downloads() {}

    public static void send(Context ctx, Download download) {
        ctx.contentType(download.format().contentType())
                .header("Content-Disposition", download.disposition())
                .result(download.open());
    }

    /** Under the request's filters. */
    public static Download history(Context ctx, ZoneId zone, Actor actor, HistoryExport export) {
        return export.export(
                actor,
                Parameters.choice(ctx, "format", ExportFormat.class).orElse(ExportFormat.CSV),
                catalog -> Parameters.historySearch(ctx, zone, catalog));
    }
}
