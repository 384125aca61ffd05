package interco.web.syncs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Fault;
import interco.base.Refusal;
import interco.broker.spi.EntityShape;
import interco.connector.ConnectorSetup;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.sync.SyncPlanner;
import interco.sync.SyncPreviews;
import interco.sync.Syncs;
import interco.sync.run.Inspection;
import interco.sync.state.Sync;
import interco.sync.state.SyncSpec;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** From a connector to its running syncs: the entities, their mappings, a preview, and the start. It edits a sync too. */
public final class SyncWizard {
    /** The sync is null for new ones. */
    public record Draft(ConnectorSetup connector, @Nullable Sync sync, boolean files) {
        public String title() {
            return sync == null ? "New sync with " + connector.name() : "Edit " + sync.name();
        }
    }

    /** The entities that have a ready mapping, and the others; for a folder, its files. */
    public record Choice(Draft draft, List<Option> ready, List<Option> others) {}

    public record Mapping(
            Draft draft, SyncSpec.Direction direction, List<SyncSections.Section> sections, List<Table> tables) {
        public List<Option> intervals() {
            return Option.all(
                    List.of("PT15S", "PT1M", "PT5M", "PT15M", "PT1H", "PT24H"), interval -> interval, SyncWords::every);
        }
    }

    /** The preview is null where there is a problem in its place. */
    public record Part(
            String name,
            Table table,
            boolean createsTable,
            Inspection.@Nullable Preview preview,
            @Nullable String problem) {}

    public record Review(Draft draft, List<Part> parts) {}

    private record Wanted(String code, SyncSpec spec, SyncSections.Section section, Map<String, String> inputs) {}

    private final Syncs syncs;
    private final SyncPlanner planner;
    private final SyncPreviews previews;

    public SyncWizard(Syncs syncs, SyncPlanner planner, SyncPreviews previews) {
        this.syncs = syncs;
        this.planner = planner;
        this.previews = previews;
    }

    public static String path(String connector) {
        return "/connectors/" + connector + "/syncs/new";
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        connecting.get(path("{code}"), visit -> choose(visit, draft(visit, false)));
        connecting.post(path("{code}"), visit -> step(visit, draft(visit, false)));
        connecting.get("/syncs/{code}/edit", visit -> {
            Draft draft = draft(visit, true);
            Sync sync = requireNonNull(draft.sync);
            new SyncForm(visit.form(), requireNonNull(sync.spec().entity())).fill(sync.spec(), visit.read(sync::table));
            visit.attempt(() -> map(visit, draft), () -> choose(visit, draft));
        });
        connecting.post("/syncs/{code}/edit", visit -> step(visit, draft(visit, true)));
    }

    private Draft draft(Visit visit, boolean editing) {
        Sync sync = editing ? visit.read(tx -> Sync.get(tx, visit.path("code"))) : null;
        ConnectorSetup connector = visit.read(tx -> sync == null
                ? ConnectorSetup.get(tx, visit.path("code"))
                : ConnectorSetup.byId(tx, sync.connectorId()));
        return new Draft(connector, sync, planner.hasFiles(visit.actor(), connector.code()));
    }

    private void step(Visit visit, Draft draft) {
        Runnable mapAgain = () -> visit.attempt(() -> map(visit, draft), () -> choose(visit, draft));
        switch (visit.form().get("step")) {
            case "map" -> mapAgain.run();
            case "preview" -> visit.attempt(() -> preview(visit, draft), mapAgain);
            case "start", "paused" -> visit.attempt(() -> save(visit, draft), mapAgain);
            default -> choose(visit, draft);
        }
    }

    private void choose(Visit visit, Draft draft) {
        Form form = visit.form();
        form.relocate(name -> name.equals("entity") ? "entities" : name);
        if (draft.files && !form.has("files")) {
            form.set("files", SyncSpec.FileContent.CHANGES);
        }
        List<EntityShape> entities = new ArrayList<>();
        if (draft.sync == null) {
            try {
                entities.addAll(planner.entities(visit.actor(), draft.connector.code()));
            } catch (Refusal refusal) {
                form.reject(refusal);
            }
        }
        Function<Boolean, List<Option>> options = ready -> entities.stream()
                .filter(entity -> ready == (entity.ready() != null))
                .sorted(Comparator.comparing(EntityShape::label, String.CASE_INSENSITIVE_ORDER))
                .map(entity -> new Option(entity.name(), entity.label(), entity.writable() ? null : "Can only be read"))
                .toList();
        visit.show("syncs/choose.jte", new Choice(draft, options.apply(true), options.apply(false)));
    }

    private List<SyncSections.Section> sections(Visit visit, Draft draft, boolean withSamples) {
        return new SyncSections(planner, visit, draft.connector, draft.files).all(withSamples);
    }

    private void map(Visit visit, Draft draft) {
        Form form = visit.form();
        List<SyncSections.Section> sections = sections(visit, draft, true);
        Map.of("onMatch", "hold", "onDrift", "hold", "onRemove", "block", "every", SyncSpec.USUAL_INTERVAL)
                .forEach((name, usual) -> form.set(name, requireNonNullElse(form.given(name), usual)));
        visit.show(
                "syncs/mapping.jte",
                new Mapping(
                        draft,
                        sections.get(0).inputs().direction(),
                        sections,
                        visit.read(Catalog::of).all()));
    }

    private List<Wanted> wanted(Visit visit, Draft draft, boolean paused) {
        Form form = visit.form();
        List<String> unseen = form.all("entities").stream()
                .map(name -> new SyncForm(form, draft.files ? name.strip() : name))
                .filter(inputs -> !inputs.hasRows())
                .map(inputs -> inputs.at() + "table")
                .toList();
        if (!unseen.isEmpty()) {
            throw Refusal.invalid(
                    unseen.get(0),
                    form.given(unseen.get(0)) == null && form.has("direction", "write")
                            ? "Choose the table to write from."
                            : "Another table is chosen. Look at its fields, and go on again.");
        }
        List<Sync> present = visit.read(Sync::all);
        List<Wanted> all = new ArrayList<>();
        for (SyncSections.Section section : sections(visit, draft, false)) {
            Map<String, String> inputs = new HashMap<>();
            SyncSpec spec =
                    section.inputs().spec(draft.connector.code(), requireNonNull(section.table()), paused, inputs);
            if (draft.sync == null
                    && present.stream().anyMatch(sync -> sync.spec().linksLike(spec))) {
                throw Refusal.invalid(
                        section.inputs().at() + "table",
                        "%s and %s have a sync already. Edit that one, or go back and untick it."
                                .formatted(section.label(), section.table().name()));
            }
            String code = draft.sync != null
                    ? draft.sync.code()
                    : Codes.from(
                            requireNonNull(spec.name()),
                            '-',
                            taken -> present.stream()
                                            .anyMatch(sync -> sync.code().equals(taken))
                                    || all.stream().anyMatch(other -> other.code.equals(taken)));
            all.add(new Wanted(code, spec, section, inputs));
        }
        return all;
    }

    /** Puts a refusal's faults at the inputs of the entity that it is about. */
    private static <T> T about(Wanted wanted, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw new Refusal(
                    refusal.kind(),
                    refusal.detail(),
                    refusal.faults().stream()
                            .map(fault -> fault.field() == null
                                    ? fault
                                    : Fault.at(
                                            wanted.inputs.getOrDefault(
                                                    fault.field(),
                                                    wanted.section.inputs().at() + "table"),
                                            fault.detail()))
                            .toList());
        }
    }

    private void preview(Visit visit, Draft draft) {
        List<Wanted> all = wanted(visit, draft, false);
        List<String> filled = all.stream()
                .filter(one -> requireNonNull(one.spec.direction()).reads())
                .map(one -> requireNonNull(one.spec.table()))
                .toList();
        List<Part> parts = new ArrayList<>();
        for (Wanted one : all) {
            BiFunction<Inspection.@Nullable Preview, @Nullable String, Part> part = (preview, problem) -> new Part(
                    requireNonNull(one.spec.name()),
                    requireNonNull(one.section.table()),
                    one.section.createsTable(),
                    preview,
                    problem);
            try {
                parts.add(part.apply(
                        about(one, () -> previews.preview(visit.actor(), one.code, one.spec, filled)), null));
            } catch (Refusal refusal) {
                if (!refusal.faults().isEmpty()) {
                    throw refusal;
                }
                parts.add(part.apply(null, refusal.detail()));
            }
        }
        visit.show("syncs/preview.jte", new Review(draft, parts));
    }

    private void save(Visit visit, Draft draft) {
        List<Wanted> all = wanted(
                visit, draft, visit.form().has("step", "paused") || (draft.sync != null && draft.sync.isPaused()));
        all.forEach(one -> about(
                one,
                () -> syncs.put(
                        visit.actor(),
                        one.code,
                        one.spec,
                        draft.sync == null ? Expected.ABSENT : visit.form().expected())));
        visit.done(
                all.size() == 1 ? SyncPages.path(all.get(0).code) : ConnectorPages.path(draft.connector.code()),
                (all.size() == 1 ? "The sync is " : "The syncs are ")
                        + (draft.sync != null
                                ? "saved."
                                : visit.form().has("step", "paused") ? "saved, and paused." : "started."));
    }
}
