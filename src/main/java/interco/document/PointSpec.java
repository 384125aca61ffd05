package interco.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.noun.AnnounceSpec;
import interco.noun.DocumentName;
import interco.noun.FeedSpec;
import interco.noun.TableDocuments;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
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
        @Nullable String replyWithin,
        @Nullable List<FeedSpec> feeds,
        @Nullable List<AnnounceSpec> announces) {
    private static final int MOST_TABLES = 50;
    public static final Duration USUAL_WAIT = Duration.ofHours(24);

    /** A point with all else as usual. */
    public static PointSpec of(String name, List<String> sends, List<String> receives, @Nullable String party) {
        return new PointSpec(name, sends, receives, party, null, null, null, null);
    }

    public PointSpec withPushUrl(@Nullable String url) {
        return new PointSpec(name, sends, receives, party, url, replyWithin, feeds, announces);
    }

    public PointSpec withDocuments(List<String> sent, List<String> received) {
        return new PointSpec(name, sent, received, party, pushUrl, replyWithin, feeds, announces);
    }

    public PointSpec withTables(List<FeedSpec> fed, List<AnnounceSpec> announced) {
        return new PointSpec(
                name,
                sends,
                receives,
                party,
                pushUrl,
                replyWithin,
                fed.isEmpty() ? null : fed,
                announced.isEmpty() ? null : announced);
    }

    /** Its feeds and announcements need the company's tables, and are checked with those. */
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
                wait.toString(),
                feeds,
                announces);
    }

    PointSpec withCheckedTables(Catalog catalog) {
        Faults faults = new Faults();
        PointSpec checked = withTables(
                checked("feeds", feeds, faults, (feed, at) -> feed.checked(catalog, at, faults)),
                checked("announces", announces, faults, (one, at) -> one.checked(catalog, at, faults)));
        faults.refuseIfAny();
        return checked;
    }

    private <T extends TableDocuments> List<T> checked(
            String member, @Nullable List<T> given, Faults faults, BiFunction<T, String, T> check) {
        List<T> checked = new ArrayList<>();
        for (T one : requireNonNullElse(given, List.<T>of())) {
            String at = "%s[%d]".formatted(member, checked.size());
            if (checked.size() == MOST_TABLES) {
                faults.add(member, "A connection point can have %d of these.".formatted(MOST_TABLES));
                break;
            }
            if (!requireNonNull(sends).contains(one.document())
                    && !requireNonNull(receives).contains(one.document())) {
                faults.add(
                        at + ".document",
                        one.document() == null
                                ? "Choose a document."
                                : "%s neither sends nor receives %s.".formatted(name, Text.quote(one.document())));
            } else if (checked.stream().anyMatch(other -> other.isFor(one.document(), one.table()))) {
                faults.add(at + ".table", "%s is set up for this table already.".formatted(one.document()));
            }
            checked.add(check.apply(one, at));
        }
        return checked;
    }
}
