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
import interco.db.Database;
import interco.db.Tx;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Creates, changes and removes flows. */
public final class Flows {
    private static final int MOST_CONDITIONS = 20;

    private final Database database;

    public Flows(Database database) {
        this.database = database;
    }

    public Saved<Flow> put(Actor actor, String code, FlowSpec given, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return database.in(actor.companyId(), tx -> put(tx, actor, code, given, expected));
    }

    private static Saved<Flow> put(Tx tx, Actor actor, String code, FlowSpec given, Expected expected) {
        tx.lockSetup();
        FlowSpec before = Flow.find(tx, code).map(Flow::spec).orElse(null);
        expected.check(before);
        Flow flow = checked(code, given, Point.all(tx));
        tx.update(
                        "insert into flow (company_id, code, spec) values (:company, :code, cast(:spec as jsonb)) on conflict (company_id, code) do update set spec = excluded.spec")
                .bind("code", code)
                .bind("spec", Json.write(flow.spec()))
                .execute();
        Audit.change(tx, actor.caller(), "flow", flow.name(), before, flow.spec());
        return new Saved<>(flow, before == null);
    }

    private static Flow checked(String code, FlowSpec given, List<Point> points) {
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
                        conditions.isEmpty() ? null : conditions));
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
        faults.refuseIfAny();
        return flow;
    }

    /** Sees to it that a document goes from one point to another: by the flow that does just that, or by a new one. */
    public void ensure(Actor actor, String from, String to, String document) {
        actor.require(Permission.CONNECT_SYSTEMS);
        database.run(actor.companyId(), tx -> {
            tx.lockSetup();
            Optional<Flow> same = Flow.all(tx).stream()
                    .filter(flow -> flow.from().equals(from)
                            && flow.to().equals(List.of(to))
                            && flow.documents().equals(List.of(document))
                            && flow.conditions().isEmpty())
                    .findFirst();
            String name = Text.shortened(
                    "%s to %s".formatted(document, Point.get(tx, to).name()), Faults.LONGEST_NAME - 1);
            put(
                    tx,
                    actor,
                    same.map(Flow::code)
                            .orElseGet(() -> Codes.from(
                                    name, '-', taken -> Flow.find(tx, taken).isPresent())),
                    new FlowSpec(same.map(Flow::name).orElse(name), from, List.of(to), List.of(document), true, null),
                    Expected.ANY);
        });
    }

    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        database.run(actor.companyId(), tx -> {
            tx.lockSetup();
            Flow flow = Flow.get(tx, code);
            expected.check(flow.spec());
            tx.update("delete from flow where company_id = :company and code = :code")
                    .bind("code", code)
                    .execute();
            Audit.change(tx, actor.caller(), "flow", flow.name(), flow.spec(), null);
        });
    }
}
