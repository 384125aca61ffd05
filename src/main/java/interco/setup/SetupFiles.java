package interco.setup;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Actor;
import interco.access.Permission;
import interco.agreement.check.Checks;
import interco.agreement.check.Schedule;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Refusal;
import interco.data.proposal.Deferred;
import interco.data.table.TableSpec;
import interco.data.write.Tables;
import interco.db.Database;
import interco.document.Flows;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Points;
import interco.limit.Busy;
import interco.party.Parties;
import interco.party.Party;
import interco.publish.Topics;
import interco.subscribe.Subscriptions;
import interco.sync.Syncs;
import interco.view.Views;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Exports a company's set-up, and applies such a file. Applying adds and changes; it never removes a piece, nor discards a value. */
public final class SetupFiles {
    public enum Action {
        CREATE,
        CHANGE,
        NONE
    }

    /** One piece of the file. Once applied, it has a problem if it was refused; the other pieces go on. */
    public record Step(
            String kind,
            String code,
            Action action,
            List<SetupDifference> differences,
            @Nullable String problem) {}

    /** {@code tag} stands for the company's set-up as the steps found it. */
    public record Plan(List<Step> steps, String tag) {
        public List<Step> changes() {
            return steps.stream().filter(step -> step.action != Action.NONE).toList();
        }
    }

    private record Work(Step step, Runnable put) {}

    private final Database database;
    private final Tables tables;
    private final Parties parties;
    private final Topics topics;
    private final Subscriptions subscriptions;
    private final Syncs syncs;
    private final Points points;
    private final Flows flows;
    private final Checks checks;

    public SetupFiles(
            Database database,
            Tables tables,
            Parties parties,
            Topics topics,
            Subscriptions subscriptions,
            Syncs syncs,
            Points points,
            Flows flows,
            Checks checks) {
        this.checks = checks;
        this.syncs = syncs;
        this.database = database;
        this.tables = tables;
        this.parties = parties;
        this.topics = topics;
        this.subscriptions = subscriptions;
        this.points = points;
        this.flows = flows;
    }

    public SetupFile export(Actor actor) {
        actor.require(Permission.SET_UP_COMPANY);
        return database.in(actor.companyId(), SetupFile::of);
    }

    public Plan preview(Actor actor, SetupFile file) {
        actor.require(Permission.SET_UP_COMPANY);
        SetupFile present = export(actor);
        return new Plan(work(actor, present, file).stream().map(Work::step).toList(), Expected.tagOf(present));
    }

    /** It is safe to repeat, so a piece that was refused can be mended and the same file applied again. */
    public Plan apply(Actor actor, SetupFile file, Expected expected) {
        actor.require(Permission.SET_UP_COMPANY);
        SetupFile present = export(actor);
        expected.check(present);
        List<Work> work = work(actor, present, file);
        createBareTables(actor, present, file);
        return new Plan(work.stream().map(SetupFiles::carryOut).toList(), Expected.tagOf(present));
    }

    private static Step carryOut(Work work) {
        Step step = work.step;
        try {
            if (step.action != Action.NONE) {
                work.put.run();
            }
            return step;
        } catch (Refusal refusal) {
            return new Step(step.kind, step.code, step.action, step.differences, refusal.detail());
        } catch (Deferred deferred) {
            return new Step(
                    step.kind,
                    step.code,
                    step.action,
                    step.differences,
                    "It needs approval, and waits under Proposals.");
        } catch (Busy busy) {
            return new Step(step.kind, step.code, step.action, step.differences, busy.getMessage());
        }
    }

    /** Without their references at first, since those may go in a circle. */
    private void createBareTables(Actor actor, SetupFile present, SetupFile file) {
        all(file.tables()).forEach((code, spec) -> {
            if (!all(present.tables()).containsKey(code)) {
                TableSpec bare = new TableSpec(
                        spec.name(),
                        spec.key(),
                        requireNonNullElse(spec.fields(), List.<TableSpec.FieldSpec>of()).stream()
                                .map(TableSpec.FieldSpec::withoutReference)
                                .toList());
                // What is refused here is refused again, and reported, in the table's own step.
                carryOut(new Work(
                        new Step("table", code, Action.CREATE, List.of(), null),
                        () -> tables.put(actor, code, bare, Expected.ANY, false)));
            }
        });
    }

    private List<Work> work(Actor actor, SetupFile present, SetupFile file) {
        if (file.format() != SetupFile.FORMAT) {
            throw Refusal.invalid(
                    "format",
                    file.format() > SetupFile.FORMAT
                            ? "The file is from a later release of Interco."
                            : "This is no set-up file: it lacks \"format\": 1.");
        }
        Map<String, Party.Spec> known = all(present.parties());
        Map<String, Party.Spec> wanted = new TreeMap<>(all(file.parties()));
        // A party that is here stays the company that it is.
        wanted.replaceAll((code, spec) ->
                new Party.Spec(known.getOrDefault(code, spec).company(), null, spec.groups(), spec.visible()));
        Map<String, ObjectNode> connectors = new TreeMap<>(all(file.connectors()));
        connectors.replaceAll(all(present.connectors())::getOrDefault);
        return Stream.of(
                        work(
                                "party",
                                known,
                                wanted,
                                (code, spec) -> putParty(actor, code, spec, known.containsKey(code))),
                        work(
                                "table",
                                present.tables(),
                                file.tables(),
                                (code, spec) -> tables.put(actor, code, spec, Expected.ANY, false)),
                        work(
                                "topic",
                                present.topics(),
                                file.topics(),
                                (code, spec) -> topics.put(actor, code, spec, Expected.ANY)),
                        work(
                                "subscription",
                                present.subscriptions(),
                                file.subscriptions(),
                                (code, spec) -> subscriptions.put(actor, code, spec, Expected.ANY)),
                        work("connector", present.connectors(), connectors, (code, spec) -> {
                            throw Refusal.conflict(
                                    "It leads to a company's own system. Set one up under Connectors, with this code, and apply the file again.");
                        }),
                        work(
                                "sync",
                                present.syncs(),
                                file.syncs(),
                                (code, spec) -> syncs.put(actor, code, spec, Expected.ANY)),
                        work(
                                "connection point",
                                present.connectionPoints(),
                                file.connectionPoints(),
                                (code, spec) -> putPoint(actor, code, spec)),
                        work(
                                "flow",
                                present.flows(),
                                file.flows(),
                                (code, spec) -> flows.put(actor, code, spec, Expected.ANY)),
                        work(
                                "view",
                                present.views(),
                                file.views(),
                                (code, spec) -> new Views(database).put(actor, code, spec, Expected.ANY)),
                        work(
                                "schedule",
                                schedule(present),
                                schedule(file),
                                (code, spec) -> checks.schedule(actor, spec, Expected.ANY)))
                .flatMap(List::stream)
                .toList();
    }

    private static Map<String, Schedule.Spec> schedule(SetupFile file) {
        return file.agreement() == null ? Map.of() : Map.of("agreement", file.agreement());
    }

    private static <S> List<Work> work(
            String kind, @Nullable Map<String, S> present, @Nullable Map<String, S> wanted, BiConsumer<String, S> put) {
        return new TreeMap<>(all(wanted))
                .entrySet().stream()
                        .map(piece -> {
                            S before = all(present).get(piece.getKey());
                            Action action = before == null
                                    ? Action.CREATE
                                    : before.equals(piece.getValue()) ? Action.NONE : Action.CHANGE;
                            return new Work(
                                    new Step(
                                            kind,
                                            piece.getKey(),
                                            action,
                                            SetupDifference.between(
                                                    before == null ? null : Json.write(before),
                                                    Json.write(piece.getValue())),
                                            null),
                                    () -> put.accept(piece.getKey(), piece.getValue()));
                        })
                        .toList();
    }

    private void putParty(Actor actor, String code, Party.Spec spec, boolean exists) {
        if (!exists && spec.company() == null) {
            throw Refusal.conflict(
                    "It is in another environment. Link it by an invitation, under this code, and apply the file again.");
        }
        parties.put(
                actor, code, exists ? new Party.Spec(null, null, spec.groups(), spec.visible()) : spec, Expected.ANY);
    }

    private void putPoint(Actor actor, String code, PointSpec spec) {
        String own = database.in(actor.companyId(), tx -> Point.find(tx, code))
                .map(point -> point.spec().pushUrl())
                .orElse(null);
        points.put(actor, code, spec.pushUrl() == null ? spec.withPushUrl(own) : spec, Expected.ANY);
    }

    static <S> Map<String, S> all(@Nullable Map<String, S> pieces) {
        return requireNonNullElse(pieces, Map.of());
    }
}
