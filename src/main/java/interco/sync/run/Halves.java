package interco.sync.run;

import interco.data.table.Slots;
import interco.sync.state.Baseline;
import interco.sync.state.FieldLink;
import interco.sync.state.Theirs;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets a baseline's two halves, field by field, so that each field that is to move counts as changed on one side only. */
final class Halves {
    private final Baseline baseline;
    private final Verdict verdict;
    private final Theirs theirs;
    private final Map<Integer, @Nullable String> ourHalf = new Slots();
    private final Map<Integer, @Nullable String> theirHalf = new Slots();

    Halves(Baseline baseline, Verdict verdict, Theirs theirs) {
        this.baseline = baseline;
        this.verdict = verdict;
        this.theirs = theirs;
    }

    private void set(FieldLink link, @Nullable String ours, @Nullable String their) {
        ourHalf.put(link.slot(), ours);
        theirHalf.put(link.slot(), their);
    }

    /** The two sides agree as they are. */
    void settle(FieldLink link) {
        String ours = verdict.ours.get(link.slot());
        set(link, ours, theirs.has(link) ? theirs.get(link) : link.toTheirs(ours));
    }

    void send(FieldLink link) {
        String theirsAsOurs = link.toOurs(theirs.get(link));
        // Where their value reads as ours and is still to be replaced, as a blank's stand-in is, our half already says
        // so.
        if (!Objects.equals(theirsAsOurs, verdict.ours.get(link.slot()))) {
            set(link, theirsAsOurs, theirs.get(link));
        }
        verdict.sends.add(link);
        verdict.there = Verdict.Action.CHANGE;
    }

    void take(FieldLink link) {
        String ours = verdict.ours.get(link.slot());
        set(link, ours, link.toTheirs(ours));
        verdict.takes.put(link.slot(), link.toOurs(theirs.get(link)));
        verdict.here = Verdict.Action.CHANGE;
    }

    void finish() {
        verdict.baseline = baseline.with(ourHalf, theirHalf);
    }
}
