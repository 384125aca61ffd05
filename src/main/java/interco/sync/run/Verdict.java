package interco.sync.run;

import interco.base.Text;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.intake.held.Decision;
import interco.intake.held.Hold;
import interco.intake.held.SyncedOffer;
import interco.sync.state.Baseline;
import interco.sync.state.FieldLink;
import interco.sync.state.SyncMapping;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is to be done about one case. Carrying it out changes it, step by step, into what is then to be stored. */
final class Verdict {
    /** What it would do here, where that needs approval. */
    @Nullable
    Revision proposed;

    enum Action {
        NONE,
        CREATE,
        CHANGE,
        /** Deleted, or there blocked. */
        REMOVE
    }

    final Case at;

    /** As it is to be stored if nothing is written; null for none. */
    @Nullable
    Baseline baseline;

    Action here = Action.NONE;
    final Map<Integer, @Nullable String> takes = new Slots();

    Action there = Action.NONE;
    final List<FieldLink> sends = new ArrayList<>();

    /** The fields that are in dispute, and that nothing may touch. */
    final Set<Integer> disputed = new HashSet<>();

    /** What the decision that applies says, if one does. */
    Decision.@Nullable Kind decision;

    @Nullable
    Hold hold;

    /** For {@link SyncedOffer#named}, if it is held. */
    long mark;

    /** In a record that is created there, the fields whose default there is to be taken. */
    final Set<Integer> takesDefault = new HashSet<>();

    /** Whether it must be gathered and judged once more. */
    boolean again;

    /** Our record's values, once what was taken is in. */
    Values ours;

    Verdict(Case at) {
        this.at = at;
        baseline = at.baseline();
        ours = at.record() == null ? Values.EMPTY : at.record().values();
    }

    boolean removes() {
        return here == Action.REMOVE || there == Action.REMOVE;
    }

    /** The key that people know it by. */
    String key(SyncMapping mapping) {
        DataRecord record = at.record();
        String key = at.theirs() != null && (record == null || !record.isActive() || !mapping.direction.writes())
                ? mapping.ourKey(at.theirs())
                : record != null && record.key() != null
                        ? record.liveKey()
                        : at.baseline() != null
                                ? mapping.table.keyOf(at.baseline().ours())
                                : "";
        return Text.isStorable(key) && key.length() <= Table.LONGEST_KEY ? key : Text.quote(key);
    }

    /** The first reason stands. */
    Verdict hold(SyncMapping mapping, Hold.Reason reason, String why) {
        if (hold == null) {
            hold = new Hold(
                    reason,
                    "%s is %s: %s%s"
                            .formatted(
                                    mapping.table.title(key(mapping)),
                                    reason == Hold.Reason.IGNORED ? "left as it is" : "held",
                                    why,
                                    why.matches("(?s).*[.!?…]") ? "" : "."),
                    at.record() == null || !at.record().isActive()
                            ? List.of()
                            : List.of(at.record().id()));
        }
        return this;
    }

    /** It may be there under another key, so only a person has it created again. */
    void holdAsUnseen(SyncMapping mapping) {
        mark = SyncedOffer.UNSEEN;
        hold(
                mapping,
                decision == Decision.Kind.THEIRS || at.isIgnored() ? Hold.Reason.IGNORED : Hold.Reason.DRIFT,
                mapping.system
                        + " took it, and doesn't show it under that key. Give it the key that it has there, or send it once more");
    }

    void doNothing() {
        here = Action.NONE;
        there = Action.NONE;
    }
}
