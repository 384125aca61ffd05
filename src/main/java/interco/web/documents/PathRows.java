package interco.web.documents;

import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.document.Point;
import interco.noun.DocumentName;
import interco.noun.ReadyNoun;
import interco.web.FilterRows;
import interco.web.Form;
import interco.web.Option;
import interco.web.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a feed's or an announcement's form, which pair fields with paths: {@code pN.field}, {@code .xpath}, and a value map in {@code .vN}. */
public final class PathRows {
    /** The first step of a new feed or announcement. */
    public record Choice(Point point, String title, String lead, List<Option> documents, List<Table> tables) {}

    /** The map goes from what comes to what is made of it. */
    record Row(
            @Nullable String field,
            @Nullable String xpath,
            @Nullable Map<String, String> map) {}

    private final Form form;
    private final String from;
    private final String to;

    /** {@code inward} is for a feed. */
    PathRows(Form form, boolean inward) {
        this.form = form;
        from = inward ? ".theirs" : ".ours";
        to = inward ? ".ours" : ".theirs";
    }

    public static List<String> shown(Form form) {
        return FilterRows.shown(form, "p", ".xpath", ".field");
    }

    public static List<String> pairs(Form form, String row) {
        return FilterRows.shown(form, row + ".v", ".theirs", ".ours");
    }

    /** The ready nouns' documents, and the point's own. */
    private static List<Option> documents(Point point) {
        return Option.all(
                Stream.of(
                                ReadyNoun.ALL.stream().map(ReadyNoun::document),
                                point.sends().stream(),
                                point.receives().stream())
                        .flatMap(names -> names)
                        .distinct()
                        .toList(),
                name -> name,
                name -> name);
    }

    /** Goes on once a document and a table are chosen, and until then asks for them. The lead is made of the point's name. */
    static void choose(Visit visit, String title, UnaryOperator<String> lead, BiConsumer<Point, Table> next) {
        Point point = visit.read(tx -> Point.get(tx, visit.path("code")));
        chosen(visit)
                .ifPresentOrElse(
                        table -> next.accept(point, table),
                        () -> visit.show(
                                "feeds/choose.jte",
                                new Choice(
                                        point,
                                        title,
                                        lead.apply(point.name()),
                                        documents(point),
                                        visit.read(tx -> Catalog.of(tx).all()))));
    }

    /** Another document's name may be typed. */
    private static Optional<Table> chosen(Visit visit) {
        Form form = visit.form();
        Optional.ofNullable(form.given("other")).ifPresent(name -> form.set("document", name));
        Optional<Table> table = visit.read(tx -> Catalog.of(tx).find(form.given("table")));
        Faults faults = new Faults();
        if (!DocumentName.isValid(form.given("document"))) {
            faults.add(
                    form.given("other") == null ? "document" : "other",
                    "Choose a document, or give its name, such as Sync.Location.");
        }
        if (table.isEmpty()) {
            faults.add("table", "Choose a table.");
        }
        if (!faults.isEmpty() && form.has("step")) {
            form.reject(new Refusal(Refusal.Kind.INVALID, "", faults.listed()));
        }
        return table.filter(found -> faults.isEmpty());
    }

    /** The fields of the key that are not among them get rows too. */
    void fill(Table table, List<Row> rows) {
        List<Row> all = new ArrayList<>(rows);
        table.keyFields().stream()
                .filter(field -> rows.stream().noneMatch(row -> field.code().equals(row.field)))
                .forEach(field -> all.add(new Row(field.code(), null, null)));
        for (int i = 0; i < all.size(); i++) {
            Row row = all.get(i);
            form.set("p" + i + ".field", row.field).set("p" + i + ".xpath", requireNonNullElse(row.xpath, ""));
            int n = 0;
            for (Map.Entry<String, String> pair :
                    requireNonNullElse(row.map, Map.<String, String>of()).entrySet()) {
                form.set("p" + i + ".v" + n + from, pair.getKey()).set("p" + i + ".v" + n++ + to, pair.getValue());
            }
        }
    }

    /** Into the first row that has no path. */
    void pick(String xpath) {
        form.set(
                shown(form).stream()
                                .filter(row -> form.given(row + ".xpath") == null)
                                .findFirst()
                                .orElseThrow() + ".xpath",
                xpath);
    }

    private List<String> filled() {
        return shown(form).stream()
                .filter(row -> form.given(row + ".xpath") != null)
                .toList();
    }

    List<Row> read() {
        return filled().stream()
                .map(row -> {
                    Map<String, String> map = new TreeMap<>();
                    for (String pair : pairs(form, row)) {
                        if ((form.given(pair + from) != null || form.given(pair + to) != null)
                                && map.put(
                                                form.get(pair + from).strip(),
                                                form.get(pair + to).strip())
                                        != null) {
                            throw Refusal.invalid(
                                    pair + from, "%s is there twice.".formatted(Text.quote(form.get(pair + from))));
                        }
                    }
                    return new Row(form.given(row + ".field"), form.given(row + ".xpath"), map.isEmpty() ? null : map);
                })
                .toList();
    }

    /** Moves the errors of a point's set-up to the form's inputs. */
    void relocate(Map<String, String> others) {
        form.relocate(name -> {
            String within = name.replaceFirst("^(feeds|announces)\\[\\d+]", "");
            Matcher row = Pattern.compile("\\.fields\\[(\\d+)]\\.(\\w+)").matcher(within);
            return row.matches()
                    ? filled().get(Integer.parseInt(row.group(1)))
                            + (row.group(2).equals("xpath") ? ".xpath" : ".field")
                    : others.getOrDefault(within, within.replaceFirst("^\\.", ""));
        });
    }

    /** A point's feeds or announcements, with one in the place of another. Either may be absent. */
    static <T> List<T> replaced(List<T> all, @Nullable T old, @Nullable T fresh) {
        return old == null
                ? Stream.concat(all.stream(), Stream.ofNullable(fresh)).toList()
                : all.stream()
                        .flatMap(one -> one.equals(old) ? Stream.ofNullable(fresh) : Stream.of(one))
                        .toList();
    }
}
