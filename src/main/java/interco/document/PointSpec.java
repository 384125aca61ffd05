package interco.document;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A connection point as the API and the pages state it. The stored one has its defaults filled in.
 *
 * @param party for a network point, which {@code receives} what goes out to that party and {@code sends} what comes in
 * @param pushUrl where its documents are pushed; without it they wait in its inbox
 * @param replyWithin after this long without a reply, a Process or Get that it has sent is overdue
 */
@Json.Stored(often = true)
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties({"code", "logicalId", "waiting", "token", "secret"})
public record PointSpec(
        @Nullable String name,
        @Nullable List<String> sends,
        @Nullable List<String> receives,
        @Nullable String party,
        @Nullable String pushUrl,
        @Nullable String replyWithin) {
    public static final Duration USUAL_WAIT = Duration.ofHours(24);

    PointSpec checked(String code, Faults faults) {
        faults.code("code", code);
        if (party != null && pushUrl != null) {
            faults.add(
                    "pushUrl",
                    "A network connection point passes its documents to its party, so it has no address to push to.");
        }
        Duration wait = USUAL_WAIT;
        try {
            wait = replyWithin == null ? wait : Duration.parse(replyWithin);
        } catch (DateTimeParseException e) {
            faults.add(
                    "replyWithin",
                    "%s is not an interval such as PT4H.".formatted(Text.quote(String.valueOf(replyWithin))));
        }
        if (wait.compareTo(Duration.ofSeconds(1)) < 0 || wait.compareTo(Duration.ofDays(366)) > 0) {
            faults.add("replyWithin", "The time for a reply is from one second to a year.");
        }
        return new PointSpec(
                faults.name("name", requireNonNullElse(name, code)),
                DocumentName.check(faults, "sends", sends),
                DocumentName.check(faults, "receives", receives),
                party,
                pushUrl,
                wait.toString());
    }
}
