package interco.files;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.data.table.Table;
import interco.doubt.Doubt;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import interco.files.plan.Suspicion;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers an import's doubts by kind, and sorts out those that have been answered. */
final class Doubts {
    private static final int EXAMPLES = 10;

    private static final class Gathered {
        private final List<ImportDoubt.Example> examples = new ArrayList<>();
        private String first = "";
        private long count;
        private long repairable;

        String sentence(Doubt doubt) {
            return "%s. %s%s"
                    .formatted(
                            doubt.title(), first, count == 1 ? "" : " (and %s more)".formatted(Text.number(count - 1)));
        }
    }

    private final Plan plan;
    private final Map<Doubt, Gathered> open = new EnumMap<>(Doubt.class);
    private final Map<Doubt, Gathered> accepted = new EnumMap<>(Doubt.class);
    private final Map<Doubt, Gathered> repaired = new EnumMap<>(Doubt.class);

    Doubts(Plan plan) {
        this.plan = plan;
        plan.sheets().forEach(sheet -> sheet.doubts().forEach(suspicion -> add(sheet, null, suspicion)));
    }

    void add(SheetPlan sheet, Line line) {
        line.doubts().forEach(suspicion -> add(sheet, line, suspicion));
    }

    void add(SheetPlan sheet, @Nullable Line line, Suspicion suspicion) {
        Gathered gathered = (plan.choices().repairs(suspicion)
                        ? repaired
                        : plan.choices().accepts(suspicion.doubt()) ? accepted : open)
                .computeIfAbsent(suspicion.doubt(), kind -> new Gathered());
        if (gathered.count++ == 0) {
            gathered.first = plan.about(
                    sheet, (line == null ? "" : "Row %d: ".formatted(line.row().number())) + words(suspicion));
        }
        Suspicion.Repair repair = suspicion.repair();
        gathered.repairable += repair == null ? 0 : 1;
        if (line != null
                && gathered.examples.size() < EXAMPLES
                && (suspicion.stored() != null || suspicion.incoming() != null)) {
            gathered.examples.add(new ImportDoubt.Example(
                    sheet.table().name(),
                    line.row().number(),
                    Findings.start(line.key() == null ? null : Table.showKey(line.key())),
                    suspicion.field() == null ? null : suspicion.field().label(),
                    Findings.start(suspicion.stored()),
                    Findings.start(suspicion.incoming()),
                    repair != null,
                    repair == null ? null : Findings.start(repair.value())));
        }
    }

    private static String words(Suspicion suspicion) {
        return suspicion.what() != null
                ? suspicion.what()
                : "%s would %s%s"
                        .formatted(
                                requireNonNull(suspicion.field()).label(),
                                suspicion.stored() == null
                                        ? "be "
                                        : "change from %s to ".formatted(Text.quote(suspicion.stored())),
                                suspicion.incoming() == null ? "empty" : Text.quote(suspicion.incoming()));
    }

    List<ImportDoubt> open() {
        return open.entrySet().stream()
                .map(one -> new ImportDoubt(
                        one.getKey(),
                        one.getValue().sentence(one.getKey()) + ".",
                        one.getValue().count,
                        one.getValue().repairable,
                        one.getValue().examples))
                .toList();
    }

    /** For the report, so that what was let through is on record. */
    List<String> answers() {
        return Stream.concat(
                        accepted.entrySet().stream()
                                .map(one ->
                                        "Accepted: %s.".formatted(one.getValue().sentence(one.getKey()))),
                        repaired.entrySet().stream()
                                .map(one ->
                                        "Repaired: %s.".formatted(one.getValue().sentence(one.getKey()))))
                .toList();
    }
}
