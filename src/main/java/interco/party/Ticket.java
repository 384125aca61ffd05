package interco.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Codes;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.CallFailure;
import interco.broker.Envelope;
import java.util.Base64;
import java.util.UUID;

/**
 * What an invitation's text holds. Whoever pastes one may have been sent anything.
 *
 * @param company the inviter's token
 * @param address empty where the inviter can only be reached from its own environment
 */
public record Ticket(UUID environment, String company, String secret, String transfer, String address) {
    private static final String PREFIX = "interco1.";

    String text() {
        return PREFIX
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(Json.write(this).getBytes(UTF_8));
    }

    static Ticket parse(String text) {
        // Mail programs break long lines.
        String joined = text.replaceAll("\\s", "");
        try {
            if (joined.startsWith(PREFIX)) {
                Ticket ticket =
                        Envelope.read(Base64.getUrlDecoder().decode(joined.substring(PREFIX.length())), Ticket.class);
                if (Codes.isValid(ticket.company) && Text.isOneLine(ticket.address)) {
                    return ticket;
                }
            }
        } catch (CallFailure | IllegalArgumentException e) {
            throw damaged();
        }
        throw damaged();
    }

    private static Refusal damaged() {
        return Refusal.invalid(
                "invitation", "This is not a whole invitation. Copy all of its text, from \"interco1.\" to the end.");
    }

    @Override
    public String toString() {
        return "an invitation by " + transfer;
    }
}
