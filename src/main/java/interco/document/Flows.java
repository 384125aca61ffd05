package interco.document;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Saved;
import interco.base.Text;
import interco.data.write.Writer;
import interco.db.Tx;
import interco.noun.DocumentName;
import interco.translate.Translation;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, changes and removes flows. */
public final class Flows {
    private static final int MOST_CONDITIONS = 20;
    private static final int MOST_TRANSLATIONS = 20;

    private final Writer writer;

    public Flows(Writer writer) {
        this.writer = writer;
    }

    public Saved<Flow> put(Actor actor, String code, FlowSpec given, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return writer.write(actor.companyId(), writing -> put(writing.tx(), actor, code, given, expected));
    }

    private static Saved<Flow> put(Tx tx, Actor actor, String code, FlowSpec given, Expected expected) {
        tx.lockSetup();
        FlowSpec before = Flow.find(tx, code).map(Flow::spec).orElse(null);
        expected.check(before);
        Flow flow = checked(tx, code, given, before);
        tx.update(
                        "insert into flow (company_id, code, spec) values (:company, :code, cast(:spec as jsonb)) on conflict (company_id, code) do update set spec = excluded.spec")
                .bind("code", code)
                .bind("spec", Json.write(flow.spec()))
                .execute();
        Translations.follow(tx, Flow.all(tx));
        Audit.change(tx, actor.caller(), "flow", flow.name(), before, flow.spec());
        return new Saved<>(flow, before == null);
    }

    private static Flow checked(Tx tx, String code, FlowSpec given, @Nullable FlowSpec before) {
        List<Point> points = Point.all(tx);
        List<Translation> translations = requireNonNullElse(given.translate(), List.of());
        Faults faults = new Faults();
        faults.code("code", code);
        List<String> to = requireNonNullElse(given.to(), List.<String>of()).stream()
                .distinct()
                .toList();
        List<FlowCondition> conditions = requireNonNullElse(given.conditions(), List.of());
        Flow flow = new Flow(
                code,
                new FlowSpec(
                        faults.name("name", requireNonNullElse(given.name(), code)),
                        requireNonNullElse(given.from(), ""),
                        to,
                        DocumentName.check(faults, "documents", given.documents()),
                        !Boolean.FALSE.equals(given.active()),
                        conditions.isEmpty() ? null : conditions,
                        translations.isEmpty() ? null : translations));
        BiConsumer<String, String> exists = (field, point) -> {
            if (points.stream().noneMatch(known -> known.code().equals(point))) {
                faults.add(
                        field,
                        point.isEmpty()
                                ? "A sender is needed."
                                : "There is no connection point %s.".formatted(Text.quote(point)));
            }
        };
        exists.accept("from", flow.from());
        to.forEach(point -> exists.accept("to", point));
        if (to.isEmpty() || flow.documents().isEmpty()) {
            faults.add(to.isEmpty() ? "to" : "documents", "A flow needs at least one receiver and one document.");
        }
        if (conditions.size() > MOST_CONDITIONS) {
            faults.add("conditions", "A flow can have %d conditions.".formatted(MOST_CONDITIONS));
        }
        for (int i = 0; i < conditions.size(); i++) {
            conditions.get(i).check(faults, "conditions[" + i + "]");
        }
        if (translations.size() > MOST_TRANSLATIONS) {
            faults.add("translate", "A flow can translate at %d paths.".formatted(MOST_TRANSLATIONS));
        }
        // One whose subscription has ended must not keep the flow from being changed.
        List<Translation> stored = before == null ? List.of() : new Flow(code, before).translations();
        for (int i = 0; i < translations.size(); i++) {
            if (!stored.contains(translations.get(i))) {
                translations.get(i).check(tx, faults, "translate[" + i + "]");
            }
        }
        faults.refuseIfAny();
        return flow;
    }

    /** Sees to it that a document goes from one point to another: by the flow that does just that, or by a new one. */
    public void ensure(Actor actor, String from, String to, String document) {
        actor.require(Permission.CONNECT_SYSTEMS);
        writer.run(actor.companyId(), writing -> ensure(writing.tx(), actor, from, to, document));
    }

    private static void ensure(Tx tx, Actor actor, String from, String to, String document) {
        tx.lockSetup();
        Optional<Flow> same = Flow.all(tx).stream()
                .filter(flow ->
                        flow.isJust(from, to, document) && flow.conditions().isEmpty())
                .findFirst();
        String name =
                Text.shortened("%s to %s".formatted(document, Point.get(tx, to).name()), Faults.LONGEST_NAME - 1);
        put(
                tx,
                actor,
                same.map(Flow::code)
                        .orElseGet(() -> Codes.from(
                                name, '-', taken -> Flow.find(tx, taken).isPresent())),
                new FlowSpec(
                        same.map(Flow::name).orElse(name),
                        from,
                        List.of(to),
                        List.of(document),
                        true,
                        null,
                        same.map(Flow::translations).orElse(null)),
                Expected.ANY);
    }

    /** Has the replies to a flow's requests translated the other way. A flow that takes them to its sender already keeps its conditions and its other paths. */
    public void translateReplies(Actor actor, Flow request) {
        actor.require(Permission.CONNECT_SYSTEMS);
        writer.run(
                actor.companyId(),
                writing -> request.replies()
                        .forEach(reply -> request.to()
                                .forEach(receiver -> translateBack(writing.tx(), actor, request, receiver, reply))));
    }

    private static void translateBack(Tx tx, Actor actor, Flow request, String receiver, String reply) {
        Predicate<Flow> takesBack = flow -> flow.isJust(receiver, request.from(), reply);
        if (Flow.all(tx).stream().noneMatch(takesBack)) {
            ensure(tx, actor, receiver, request.from(), reply);
        }
        List<String> paths =
                request.translations().stream().map(Translation::path).toList();
        for (Flow flow : Flow.all(tx).stream().filter(takesBack).toList()) {
            List<Translation> all = Stream.concat(
                            flow.translations().stream().filter(own -> !paths.contains(own.path())),
                            request.translations().stream().map(Translation::reversed))
                    .toList();
            put(tx, actor, flow.code(), flow.spec().translating(all), Expected.ANY);
        }
    }

    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        writer.run(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            Flow flow = Flow.get(tx, code);
            expected.check(flow.spec());
            tx.update("delete from flow where company_id = :company and code = :code")
                    .bind("code", code)
                    .execute();
            Translations.follow(tx, Flow.all(tx));
            Audit.change(tx, actor.caller(), "flow", flow.name(), flow.spec(), null);
        });
    }
}
