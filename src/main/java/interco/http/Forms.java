package interco.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Refusal;
import interco.base.Text;
import interco.limit.Activity;
import interco.limit.Received;
import io.javalin.http.Context;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.util.UrlEncoded;

/** Reads posted forms, once there is memory for them. */
public final class Forms {
    /** Ample for signing in. */
    private static final int LARGEST_FROM_A_STRANGER = 64 * 1024;

    private static final int COPIES = 8;

    private Forms() {}

    public static Map<String, List<String>> read(Context ctx, boolean signedIn) {
        Activity.awaitBody();
        try {
            return ctx.isMultipartFormData()
                    ? ofParts(ctx, signedIn)
                    : ofText(ctx, signedIn ? Server.LARGEST_REQUEST : LARGEST_FROM_A_STRANGER);
        } catch (IOException | ServletException | IllegalArgumentException e) {
            throw new Refusal(Refusal.Kind.UNREADABLE, "The form could not be read.", List.of(), e);
        }
    }

    private static Map<String, List<String>> ofText(Context ctx, int most) throws IOException {
        String text = new String(
                Received.bytes(ctx.bodyInputStream(), most + 1, (body, length) -> weight(length, most)), UTF_8);
        if (text.chars().filter(c -> c == '&').count() >= Server.MOST_FORM_FIELDS) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "A form can have %s fields at most.".formatted(Text.number(Server.MOST_FORM_FIELDS)));
        }
        Map<String, List<String>> fields = new LinkedHashMap<>();
        UrlEncoded.decodeTo(
                text,
                (name, value) -> fields.computeIfAbsent(name, unseen -> new ArrayList<>())
                        .add(value),
                UTF_8);
        return fields;
    }

    /** Asking for the files has Javalin put all parts on disk. */
    private static Map<String, List<String>> ofParts(Context ctx, boolean signedIn)
            throws IOException, ServletException {
        if (!signedIn) {
            throw new Refusal(Refusal.Kind.UNREADABLE, "This form takes no files.");
        }
        ctx.uploadedFiles();
        Activity.keeps(weight(
                ctx.req().getParts().stream()
                        .filter(part -> part.getSubmittedFileName() == null)
                        .mapToLong(Part::getSize)
                        .sum(),
                Server.LARGEST_REQUEST));
        return ctx.formParamMap();
    }

    private static long weight(long length, int most) {
        if (length > most) {
            throw most == Server.LARGEST_REQUEST
                    ? Server.tooLarge()
                    : new Refusal(Refusal.Kind.TOO_LARGE, "This form can be 64 kB at most.");
        }
        return COPIES * length;
    }
}
