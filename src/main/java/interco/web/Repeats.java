package interco.web;

import interco.base.Ids;
import interco.base.Json;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes every form safe to send twice: a repeat does nothing, and leads where the first did. It knows only this server's. */
final class Repeats {
    /** The hidden field that tells one showing of a form from the next. */
    static final String FIELD = "once";

    private static final int MOST = 2000;
    private static final Duration KEPT = Duration.ofMinutes(10);

    private record Outcome(String location, List<String> cookies, Instant at) {}

    private final Map<String, CompletableFuture<Optional<Outcome>>> recent = new LinkedHashMap<>();
    private final Supplier<Instant> clock;

    Repeats(Supplier<Instant> clock) {
        this.clock = clock;
    }

    /** Only a form that has gone on to another page has done something. One that was refused or shown again can be sent anew. */
    void once(Context ctx, String formToken, Site.Handler handler, Visit visit) throws IOException {
        String key = Ids.hash(Json.write(List.of(
                formToken,
                ctx.path(),
                visit.posted(),
                ctx.uploadedFiles().stream()
                        .map(file -> file.filename() + " " + file.size())
                        .toList())));
        CompletableFuture<Optional<Outcome>> own = new CompletableFuture<>();
        for (CompletableFuture<Optional<Outcome>> first = claim(key, own); first != null; first = claim(key, own)) {
            Outcome outcome = first.join().orElse(null);
            if (outcome != null) {
                outcome.cookies.forEach(cookie -> ctx.res().addHeader("Set-Cookie", cookie));
                ctx.redirect(outcome.location, HttpStatus.SEE_OTHER);
                return;
            }
        }
        try {
            handler.handle(visit);
        } finally {
            String location = ctx.statusCode() == HttpStatus.SEE_OTHER.getCode()
                    ? ctx.res().getHeader("Location")
                    : null;
            if (location == null) {
                forget(key);
            }
            own.complete(Optional.ofNullable(location)
                    .map(next -> new Outcome(next, List.copyOf(ctx.res().getHeaders("Set-Cookie")), clock.get())));
        }
    }

    private synchronized @Nullable CompletableFuture<Optional<Outcome>> claim(
            String key, CompletableFuture<Optional<Outcome>> own) {
        Instant oldest = clock.get().minus(KEPT);
        recent.values()
                .removeIf(earlier -> earlier.getNow(Optional.empty())
                        .filter(outcome -> recent.size() > MOST || outcome.at.isBefore(oldest))
                        .isPresent());
        return recent.putIfAbsent(key, own);
    }

    private synchronized void forget(String key) {
        recent.remove(key);
    }
}
