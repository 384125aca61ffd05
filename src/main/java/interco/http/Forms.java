package interco.http;

import interco.base.Refusal;
import interco.base.Text;
import interco.limit.Activity;
import io.javalin.http.Context;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads posted forms, once there is memory for them. */
public final class Forms {
    /** Ample for signing in. */
    private static final int LARGEST_FROM_A_STRANGER = 64 * 1024;

    private static final int COPIES = 8;

    private Forms() {}

    public static Map<String, List<String>> read(Context ctx, boolean signedIn) {
        long stated = ctx.req().getContentLengthLong();
        if (!signedIn && stated > LARGEST_FROM_A_STRANGER) {
            throw new Refusal(Refusal.Kind.TOO_LARGE, "This form can be 64 kB at most.");
        }
        if (ctx.isMultipartFormData()) {
            draw(textOfParts(ctx));
        } else {
            draw(stated < 0 && ctx.header("Transfer-Encoding") != null ? Server.LARGEST_REQUEST : stated);
            if (ctx.body().chars().filter(c -> c == '&').count() >= Server.MOST_FORM_FIELDS) {
                throw new Refusal(
                        Refusal.Kind.TOO_LARGE,
                        "A form can have %s fields at most.".formatted(Text.number(Server.MOST_FORM_FIELDS)));
            }
        }
        return ctx.formParamMap();
    }

    private static void draw(long length) {
        if (length > Server.LARGEST_REQUEST) {
            throw Server.tooLarge();
        }
        Activity.keeps(COPIES * length);
    }

    /** Asking for the files has Javalin put all parts on disk. */
    private static long textOfParts(Context ctx) {
        ctx.uploadedFiles();
        try {
            return ctx.req().getParts().stream()
                    .filter(part -> part.getSubmittedFileName() == null)
                    .mapToLong(Part::getSize)
                    .sum();
        } catch (IOException | ServletException e) {
            throw new Refusal(Refusal.Kind.UNREADABLE, "The form could not be read.", List.of(), e);
        }
    }
}
