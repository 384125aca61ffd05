package interco.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Text;
import interco.noun.DocumentName;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A document that a point hands in, from its application, its party or an announcement.
 *
 * @param about for an announcement, the record's id
 */
public record Submission(
        String messageId,
        String name,
        String toLogicalId,
        @Nullable String inReplyTo,
        Body body,
        @Nullable UUID about) {
    private static final int LONGEST_ID = 250;

    /** Checks the headers. The name may be left to an OAGIS body. */
    public static Submission of(
            @Nullable String messageId,
            @Nullable String name,
            @Nullable String toLogicalId,
            @Nullable String inReplyTo,
            Body body) {
        Faults faults = new Faults();
        String named = name != null ? name : body.bod().name();
        if (messageId == null || messageId.isBlank()) {
            faults.add(
                    "messageId",
                    "A MessageID is needed, by which a repeat is told: \"messageId\", or the header Message-Id.");
        }
        if (named == null) {
            faults.add(
                    "documentName",
                    "The body is not an OAGIS document with a DataArea, so its name is needed: \"documentName\", or the header Document-Name.");
        }
        DocumentName.check(faults, "documentName", Stream.ofNullable(named).toList());
        BiConsumer<String, @Nullable String> check = (field, id) -> {
            if (id != null && (id.length() > LONGEST_ID || !Text.isOneLine(id))) {
                faults.add(field, "%s is one line of up to %d characters.".formatted(field, LONGEST_ID));
            }
        };
        check.accept("messageId", messageId);
        check.accept("toLogicalId", toLogicalId);
        check.accept("inReplyTo", inReplyTo);
        faults.refuseIfAny();
        String to = requireNonNullElse(toLogicalId, "").strip();
        return new Submission(
                requireNonNull(messageId),
                requireNonNull(named),
                to.matches("(?i)((lid://)?default)?") ? Point.DEFAULT_ADDRESS : to,
                inReplyTo == null || inReplyTo.isEmpty() ? null : inReplyTo,
                body,
                null);
    }
}
