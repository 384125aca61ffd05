package interco.api;

import interco.access.Actor;
import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Slice;
import interco.db.Database;
import interco.db.Tx;
import interco.files.export.Download;
import interco.http.Bodies;
import interco.http.Downloads;
import interco.http.Parameters;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request to the API, from a caller whose role in the company has been checked. */
public record ApiCall(Context ctx, Actor actor, Database database) {
    private static final int DEFAULT_LIMIT = 100;
    private static final int LARGEST_LIMIT = 1000;

    public String path(String name) {
        return ctx.pathParam(name);
    }

    public <T> T body(Class<T> type) {
        return Bodies.bind(Bodies.read(ctx), type);
    }

    public boolean hasBody() {
        return ctx.req().getContentLengthLong() > 0 || ctx.header("Transfer-Encoding") != null;
    }

    public <T> T read(Function<Tx, T> query) {
        return database.in(actor.companyId(), query);
    }

    public Expected expected() {
        return new Expected(ctx.header("If-Match"));
    }

    public Slice.Request page() {
        return page(ctx);
    }

    static Slice.Request page(Context ctx) {
        String limit = Parameters.text(ctx, "limit").orElse(Integer.toString(DEFAULT_LIMIT));
        if (!limit.matches("[1-9]\\d{0,3}") || Integer.parseInt(limit) > LARGEST_LIMIT) {
            throw Refusal.invalid("limit", "\"limit\" must be from 1 to 1,000.");
        }
        return new Slice.Request(Parameters.text(ctx, "after").orElse(null), Integer.parseInt(limit));
    }

    public @Nullable Object send(Download download) {
        Downloads.send(ctx, download);
        return null;
    }

    public @Nullable Object reply(HttpStatus status, @Nullable Object body) {
        ctx.status(status);
        return body;
    }
}
