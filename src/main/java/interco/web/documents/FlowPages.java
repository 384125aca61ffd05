package interco.web.documents;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Text;
import interco.data.table.FieldType;
import interco.document.Flow;
import interco.document.FlowCondition;
import interco.document.FlowSpec;
import interco.document.Flows;
import interco.document.Point;
import interco.web.FilterRows;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flows: their list and their form. A condition's inputs are {@code cN.in}, {@code .path}, {@code .is} and {@code .type}. */
public final class FlowPages {
    public record Listing(List<Flow> flows, List<Point> points) {
        public String names(List<String> codes) {
            return points.stream()
                    .filter(point -> codes.contains(point.code()))
                    .map(Point::name)
                    .collect(joining(", "));
        }
    }

    public record Editor(@Nullable Flow flow, List<Point> points, List<String> documents) {}

    private static final String XPATH = "xpath";
    private static final String POINTER = "pointer";

    private final Flows flows;

    public FlowPages(Flows flows) {
        this.flows = flows;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        site.get(
                "/flows",
                visit -> visit.show("flows/list.jte", visit.read(tx -> new Listing(Flow.all(tx), Point.all(tx)))));
        connecting.get("/flows/new", visit -> {
            visit.form().tick("active", true);
            edit(visit, null);
        });
        connecting.post("/flows/new", visit -> submit(visit, null));
        connecting.get("/flows/{code}/edit", visit -> {
            Flow flow = flow(visit);
            Form form = visit.form()
                    .set("name", flow.name())
                    .set("from", flow.from())
                    .setAll("to", flow.to())
                    .setAll("documents", flow.documents())
                    .tick("active", flow.isActive())
                    .set("tag", Expected.tagOf(flow.spec()));
            for (int i = 0; i < flow.conditions().size(); i++) {
                FlowCondition condition = flow.conditions().get(i);
                form.set(
                                "c" + i + ".in",
                                condition.xpath() != null
                                        ? XPATH
                                        : condition.pointer() != null ? POINTER : condition.header())
                        .set("c" + i + ".path", condition.header() == null ? condition.subject() : null)
                        .set("c" + i + ".is", condition.is())
                        .set("c" + i + ".type", condition.type());
            }
            edit(visit, flow);
        });
        connecting.post("/flows/{code}/edit", visit -> submit(visit, flow(visit)));
        connecting.post("/flows/{code}/delete", visit -> {
            flows.delete(visit.actor(), visit.path("code"), Expected.ANY);
            visit.done("/flows", "The flow is removed.");
        });
    }

    public static List<String> rows(Form form) {
        return FilterRows.shown(form, "c", ".in", ".path", ".is");
    }

    public static List<Option> subjects() {
        return Stream.concat(
                        Stream.of(
                                Option.of(XPATH, "The XML body, by XPath"),
                                Option.of(POINTER, "The JSON body, by JSON Pointer")),
                        FlowCondition.HEADERS.stream().map(header -> Option.of(header, "The header " + header)))
                .toList();
    }

    public static List<Option> types() {
        return Option.all(
                Stream.of(FieldType.values())
                        .filter(type -> type != FieldType.CHOICE && type != FieldType.INTEGER)
                        .toList(),
                Text::word,
                FieldType::label);
    }

    private static Flow flow(Visit visit) {
        return visit.read(tx -> Flow.get(tx, visit.path("code")));
    }

    private static void edit(Visit visit, @Nullable Flow flow) {
        List<Point> points = visit.read(Point::all);
        visit.show(
                "flows/edit.jte",
                new Editor(
                        flow,
                        points,
                        Stream.concat(PointPages.known(points).stream(), visit.form().all("documents").stream())
                                .distinct()
                                .toList()));
    }

    private void submit(Visit visit, @Nullable Flow flow) {
        Form form = visit.form();
        if (!form.has("step", "save")) {
            edit(visit, flow);
            return;
        }
        List<String> rows = rows(form).stream()
                .filter(row -> Stream.of(".in", ".path", ".is").anyMatch(part -> form.given(row + part) != null))
                .toList();
        visit.attempt(
                () -> {
                    FlowSpec spec = new FlowSpec(
                            form.get("name"),
                            form.get("from"),
                            form.all("to"),
                            form.all("documents"),
                            form.has("active"),
                            rows.stream().map(row -> condition(form, row)).toList(),
                            flow == null ? null : flow.spec().translate());
                    flows.put(
                            visit.actor(),
                            flow != null
                                    ? flow.code()
                                    : Codes.forNew(form.get("name"), visit.read(Flow::all), Flow::code, Flow::name),
                            spec,
                            flow != null ? form.expected() : Expected.ABSENT);
                    visit.done("/flows", "The flow is saved.");
                },
                () -> {
                    form.relocate(name -> Pattern.compile("conditions\\[(\\d+)](\\.is)?")
                            .matcher(name)
                            .replaceFirst(found -> rows.get(Integer.parseInt(found.group(1)))
                                    + requireNonNullElse(found.group(2), ".path")));
                    edit(visit, flow);
                });
    }

    private static FlowCondition condition(Form form, String row) {
        String in = form.given(row + ".in");
        String path = form.get(row + ".path").strip();
        return new FlowCondition(
                XPATH.equals(in) || POINTER.equals(in) ? null : in,
                XPATH.equals(in) ? path : null,
                POINTER.equals(in) ? path : null,
                form.get(row + ".is").strip(),
                form.choice(row + ".type", FieldType.class));
    }
}
