package interco.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.ValidationReport;
import interco.api.OpenApi;
import java.net.URI;
import java.util.List;
import java.util.Objects;

/** Holds real replies against the OpenAPI document. A member that it doesn't describe is a fault too. */
public final class Contract {
    static {
        // Without it, the validator accepts any type in a 3.1 document.
        System.setProperty("bind-type", "true");
    }

    private static final OpenApiInteractionValidator VALIDATOR =
            OpenApiInteractionValidator.createForInlineApiSpecification(
                            OpenApi.document().toString())
                    .build();

    private Contract() {}

    public static List<String> faults(String method, String path, int status, String contentType, String body) {
        SimpleResponse.Builder response = SimpleResponse.Builder.status(status);
        if (!body.isEmpty()) {
            response.withContentType(contentType).withBody(body);
        }
        return VALIDATOR.validateResponse(path, Request.Method.valueOf(method), response.build()).getMessages().stream()
                .filter(message -> message.getLevel() == ValidationReport.Level.ERROR)
                .map(ValidationReport.Message::getMessage)
                .toList();
    }

    /** Files, and the refusals of routes that don't exist, have no schema to be held against. */
    public static Reply check(String method, URI uri, Reply reply) {
        String type = Objects.toString(reply.header("Content-Type"), "");
        if ((reply.bytes().length == 0 || type.contains("json"))
                && reply.header("Content-Disposition") == null
                && reply.status() != 404
                && reply.status() != 405) {
            assertThat(faults(method, uri.getPath(), reply.status(), type, reply.text()))
                    .as("%s %s against the OpenAPI document", method, uri.getPath())
                    .isEmpty();
        }
        return reply;
    }
}
