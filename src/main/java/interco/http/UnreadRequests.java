package interco.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Json;
import io.javalin.http.HttpStatus;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Answers, as a JSON problem, the requests that Jetty refuses before any route has seen them. */
final class UnreadRequests extends ErrorHandler {
    private record Problem(String title, int status, String detail) {}

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        String detail = switch (status) {
            case 414 -> "The address is too long. With the headers, it can be 8 kB at most.";
            case 431 -> "The headers are too long. With the address, they can be 8 kB at most.";
            default -> "The request could not be read.";
        };
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/problem+json");
        response.write(
                true,
                UTF_8.encode(Json.write(new Problem(HttpStatus.forStatus(status).getMessage(), status, detail))),
                callback);
        return true;
    }
}
