package interco.web;

import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.publish.Topic;
import interco.subscribe.Pull;
import interco.subscribe.Subscription;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** How pages write states and settings. {@link Local} writes values and times. */
public final class Show {

    private Show() {}

    /** {@code NEEDS_ATTENTION} as "Needs attention". */
    public static String words(Enum<?> constant) {
        return words(Text.word(constant));
    }

    public static String event(Change change) {
        return change.erased() ? "Erased" : words(change.event());
    }

    public static String words(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1).replace('-', ' ');
    }

    public static String tone(Subscription.State state) {
        return switch (state) {
            case HELD_BACK -> "warn";
            case UP_TO_DATE -> "good";
            case BEHIND -> "busy";
            case PAUSED -> "idle";
            case NEEDS_ATTENTION -> "warn";
            case REFUSED, UNREACHABLE -> "bad";
        };
    }

    public static String tone(Topic.State state) {
        return switch (state) {
            case PUBLISHING -> "good";
            case PAUSED -> "idle";
            case STOPPED -> "warn";
        };
    }

    public static String pull(Pull pull) {
        Duration every = pull.every();
        if (every == null) {
            return pull.notified() ? "At once" : "By hand";
        }
        long seconds = every.toSeconds();
        return "Every "
                + (seconds % 3600 == 0
                                ? Text.count(seconds / 3600, "hour")
                                : seconds % 60 == 0
                                        ? Text.count(seconds / 60, "minute")
                                        : Text.count(seconds, "second"))
                        .replaceFirst("^1 ", "");
    }

    public static String via(Author.Via via) {
        return via == Author.Via.API ? "API" : words(via);
    }

    /** A filter with its fields' labels. */
    public static String filter(Table table, Map<String, String> filter) {
        return filter.isEmpty()
                ? "All records"
                : filter.entrySet().stream()
                        .map(entry ->
                                table.field(entry.getKey()).map(Field::label).orElse(entry.getKey()) + ": "
                                        + entry.getValue())
                        .collect(joining("; "));
    }
}
