package interco.web.syncs;

import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.intake.held.Decision;
import interco.intake.held.Hold;
import interco.intake.held.SyncedOffer;
import interco.sync.state.SyncSpec;
import interco.sync.state.SyncStatus;
import interco.web.Option;
import interco.web.held.HeldPages;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** How pages speak of a sync. */
public final class SyncWords {
    public static final List<String> STEPS = List.of("Connect", "Choose", "Map", "Preview");

    private SyncWords() {}

    public static String tone(SyncStatus.State state) {
        return switch (state) {
            case PAUSED -> "idle";
            case UNREACHABLE -> "bad";
            case STOPPED, NEEDS_ATTENTION -> "warn";
            case BEHIND -> "busy";
            case UP_TO_DATE -> "good";
        };
    }

    /** For how one record stands. */
    public static String tone(String status) {
        return switch (status) {
            case "current" -> "good";
            case "waiting" -> "busy";
            case "not-due" -> "idle";
            default -> "warn";
        };
    }

    public static String way(SyncStatus status) {
        String system = status.connector().name();
        return switch (status.sync().direction()) {
            case READ -> "From " + system;
            case WRITE -> "Into " + system;
            case BOTH -> "Both ways with " + system;
        };
    }

    public static String every(String interval) {
        long seconds = Duration.parse(interval).toSeconds();
        return "Every "
                + (seconds % 3600 == 0
                                ? Text.count(seconds / 3600, "hour")
                                : seconds % 60 == 0
                                        ? Text.count(seconds / 60, "minute")
                                        : Text.count(seconds, "second"))
                        .replaceFirst("^1 ", "");
    }

    public static String counts(long created, long changed, long removed) {
        StringJoiner parts = new StringJoiner(", ").setEmptyValue("–");
        BiConsumer<Long, String> part = (count, verb) -> {
            if (count > 0) {
                parts.add(Text.number(count) + " " + verb);
            }
        };
        part.accept(created, "created");
        part.accept(changed, "changed");
        part.accept(removed, "removed");
        return parts.toString();
    }

    public static String title(Hold.Reason reason, String system) {
        return switch (reason) {
            case REJECTED -> "Refused by " + system;
            case INVALID -> "A value doesn't fit here";
            case MATCH -> "On both sides already, and different";
            case DRIFT -> "Changed in " + system;
            case CONFLICT -> "Changed on both sides";
            case IGNORED -> "Left as they are";
            default -> HeldPages.title(reason);
        };
    }

    public static String advice(Hold.Reason reason, SyncSpec.Direction direction) {
        return switch (reason) {
            case REJECTED ->
                "Change the record here, and it is sent again by itself. Or mend the cause there, and try again now.";
            case INVALID -> "Change the value there, widen the field here, or translate the value in the mapping.";
            case MISSING_REFERENCE ->
                "Create the missing record, or sync its table too. It then goes through by itself.";
            case MATCH ->
                "Nothing is overwritten until you say which side is right. From then on the two records are linked.";
            case DRIFT, CONFLICT ->
                "The fields that differ stay as they are on both sides, and the others go on."
                        + (direction == SyncSpec.Direction.BOTH
                                ? ""
                                : " A difference that you let stand still counts in a comparison.");
            case PROPOSED, DECLINED -> HeldPages.advice(reason);
            default -> "These don't count as held. You can still decide otherwise.";
        };
    }

    /** The buttons for a reason, each with what it does under a direction. */
    public static List<Option> decisions(Hold.Reason reason, SyncSpec.Direction direction) {
        Option ours = Option.of(Decision.Kind.OURS, direction.writes() ? "Send ours" : "Keep ours", "");
        Option theirs = Option.of(
                Decision.Kind.THEIRS,
                direction.reads() && reason != Hold.Reason.DRIFT ? "Take theirs" : "Let theirs stand",
                "");
        Option ignore = Option.of(Decision.Kind.IGNORE, "Leave unlinked", "");
        return switch (reason) {
            case MATCH ->
                direction == SyncSpec.Direction.BOTH
                        ? List.of(ours, theirs, ignore)
                        : List.of(direction.writes() ? ours : theirs, ignore);
            case DRIFT, CONFLICT -> direction.writes() ? List.of(ours, theirs) : List.of(ours);
            case IGNORED -> List.of(Option.of(Decision.Kind.REVIEW, "Review again", ""));
            default -> List.of();
        };
    }

    /** The fields to set side by side: those that differ, or where one side has none, those that the other has filled. */
    public static List<Field> differing(Table table, SyncedOffer offer) {
        return table.fields().stream()
                .filter(field -> (offer.values().containsKey(field.slot())
                                || offer.values().isEmpty())
                        && !Objects.equals(
                                offer.values().get(field.slot()), offer.ours().get(field.slot())))
                .toList();
    }
}
