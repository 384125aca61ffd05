package interco.access;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.util.ULocale;
import interco.base.Faults;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a person writes numbers and dates, and where their clock stands. Each is null until a browser has told it, or the person has.
 *
 * @param region a language and a country, such as de-CH
 */
public record Region(@Nullable String region, @Nullable String timeZone) {
    public static final Region UNKNOWN = new Region(null, null);

    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();

    /** What a browser says, as far as that can be used. {@code languages} is its Accept-Language. */
    public static Region ofBrowser(@Nullable String languages, @Nullable String timeZone) {
        return new Region(
                complete(requireNonNullElse(languages, "").split("[,;]", 2)[0].strip()),
                ZONES.contains(timeZone) ? timeZone : null);
    }

    /** Null for what names no known language. */
    private static @Nullable String complete(String tag) {
        ULocale given = ULocale.forLanguageTag(tag);
        ULocale whole = ULocale.addLikelySubtags(given);
        return given.getLanguage().isEmpty() || whole.getCountry().isEmpty()
                ? null
                : whole.getLanguage() + "-" + whole.getCountry();
    }

    public Region or(Region other) {
        return new Region(region != null ? region : other.region, timeZone != null ? timeZone : other.timeZone);
    }

    Region checked() {
        Faults faults = new Faults();
        if (region == null || !region.equals(complete(region))) {
            faults.add("region", "Choose a region.");
        }
        if (!ZONES.contains(timeZone)) {
            faults.add("timeZone", "Choose a time zone.");
        }
        faults.refuseIfAny();
        return this;
    }
}
