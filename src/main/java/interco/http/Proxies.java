package interco.http;

import interco.net.Range;
import io.javalin.http.Context;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The proxies whose word is taken for where a request comes from. */
public record Proxies(List<Range> trusted) {
    /** The nearest address in X-Forwarded-For that is no trusted proxy's: whatever stands before it, the visitor may have written. */
    String visitor(Context ctx) {
        String address = ctx.req().getRemoteAddr();
        List<String> hops = Collections.list(ctx.req().getHeaders("X-Forwarded-For")).stream()
                .flatMap(header -> Stream.of(header.split(",")))
                .map(String::strip)
                .toList();
        for (int i = hops.size() - 1; i >= 0 && isTrusted(address); i--) {
            address = hops.get(i);
        }
        return address;
    }

    private boolean isTrusted(String address) {
        return trusted.stream().anyMatch(range -> range.contains(address));
    }
}
