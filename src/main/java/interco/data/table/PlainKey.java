package interco.data.table;

import interco.base.Text;
import java.text.Normalizer;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When two keys are the same one: where they differ only in what nobody can see. That is padding, the width of a space,
 * invisible marks, and how accents are composed. A key is stored as it was written; its plain form only finds it.
 */
public final class PlainKey {
    // The migration that fills the column plain_key has the same three patterns.
    private static final Pattern INVISIBLE = Pattern.compile(
            "[\\u00ad\\u034f\\u061c\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff]");
    private static final Pattern SPACE =
            Pattern.compile("[\\t-\\r\\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]");
    private static final Pattern PADDING = Pattern.compile("^ +| +\\z| *(\\x1f) *");

    private PlainKey() {}

    public static String of(String key) {
        if (Text.isWithin(key, '!', '~')) {
            return key;
        }
        String visible = SPACE.matcher(INVISIBLE.matcher(key).replaceAll("")).replaceAll(" ");
        return Normalizer.normalize(PADDING.matcher(visible).replaceAll("$1"), Normalizer.Form.NFC);
    }

    /** As the column {@code plain_key} has it. */
    public static @Nullable String ifOther(@Nullable String key) {
        String plain = key == null ? null : of(key);
        return Objects.equals(plain, key) ? null : plain;
    }
}
