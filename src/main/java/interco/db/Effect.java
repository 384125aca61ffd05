package interco.db;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.regex.Pattern;

/** What a statement leaves behind, as its text tells. Going by the text, no writer can forget to say so. */
enum Effect {
    READS,
    /** It writes, locks, or sets something for the transaction. */
    HOLDS,
    /** It writes to a table that {@link Memo} keeps rows of. A table's count of records is no part of its set-up. */
    CHANGES_SETUP;

    private static final Pattern SETUP = Pattern.compile(
            "\\b(update|into|delete\\s+from)\\s+\"?(company|party|source|intake|data_table(?! set record_count))\\b");
    private static final Pattern HOLDING = Pattern.compile("\\b(update|insert|delete|share|set|set_config|nextval)\\b");

    private static final LoadingCache<String, Effect> KNOWN = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(5000)
            .build(sql -> SETUP.matcher(sql).find()
                    ? CHANGES_SETUP
                    : HOLDING.matcher(sql).find() ? HOLDS : READS);

    static Effect of(String sql) {
        return KNOWN.get(sql);
    }
}
