package interco.web.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.Source;
import interco.publish.TopicSpec;
import interco.web.FilterRows;
import interco.web.Form;
import interco.web.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The topic editor's form. A table's inputs are named {@code t.CODE.…}. */
public final class TopicForm {
    private static final String MAINTAINER = "party:";

    private final Form form;
    private final Map<String, String> inputs = new HashMap<>();

    TopicForm(Form form) {
        this.form = form;
    }

    public static String prefix(String table) {
        return "t." + table + ".";
    }

    public static List<String> partyRows(Form form, String table) {
        return FilterRows.shown(form, prefix(table) + "p", ".party", ".field", ".is");
    }

    public static List<String> sayRows(Form form, String table) {
        return FilterRows.shown(form, prefix(table) + "s", ".field", ".say");
    }

    /** What can be said of a field: the most that subscribers may do with it, or who maintains it. */
    public static List<Option> says(List<Option> grants) {
        return Stream.concat(
                        Stream.of(
                                Option.of("locked", "Is locked for all"),
                                Option.of("override", "May be overridden, but not freed"),
                                Option.of("free", "May be overridden or freed")),
                        grants.stream()
                                .filter(grant -> !grant.value().startsWith("@"))
                                .map(party ->
                                        Option.of(MAINTAINER + party.value(), "Is maintained by " + party.label())))
                .toList();
    }

    private static void fillSays(Form form, String at, TopicSpec.Part part) {
        List<Map.Entry<String, String>> says = new ArrayList<>();
        requireNonNullElse(part.localEdits(), Map.<String, Source.LocalEdits>of())
                .forEach((field, most) -> says.add(Map.entry(field, Text.word(most))));
        requireNonNullElse(part.maintainers(), Map.<String, String>of())
                .forEach((field, party) -> says.add(Map.entry(field, MAINTAINER + party)));
        IntStream.range(0, says.size())
                .forEach(
                        row -> form.set(at + "s" + row + ".field", says.get(row).getKey())
                                .set(at + "s" + row + ".say", says.get(row).getValue()));
    }

    /** By field, what the rows say that {@code read} takes. */
    private <T> Map<String, T> readSays(String table, Function<String, Optional<T>> read) {
        Map<String, T> says = new TreeMap<>();
        for (String row : sayRows(form, table)) {
            String field = form.given(row + ".field");
            if ((field == null) != (form.given(row + ".say") == null)) {
                throw Refusal.invalid(row + ".field", "Choose both a field and what holds for it, or neither.");
            }
            if (field != null
                    && read.apply(form.get(row + ".say"))
                            .map(say -> says.put(field, say))
                            .isPresent()) {
                throw Refusal.invalid(row + ".field", "This field is named twice.");
            }
        }
        return says;
    }

    static void fill(Form form, TopicSpec spec) {
        List<String> named = requireNonNull(spec.subscribers()).named();
        form.set("tag", Expected.tagOf(spec))
                .set("name", spec.name())
                .set("serialization", spec.serialization())
                .tick("paused", Boolean.TRUE.equals(spec.paused()))
                .set("brake", spec.brake())
                .set("audience", named == null ? "any" : "named")
                .setAll("subscribers", requireNonNullElse(named, List.of()))
                .setAll(
                        "tables",
                        requireNonNull(spec.tables()).stream()
                                .map(part -> requireNonNull(part.table()))
                                .toList());
        for (TopicSpec.Part part : requireNonNull(spec.tables())) {
            String at = prefix(requireNonNull(part.table()));
            form.set(at + "which", part.fields() != null ? "chosen" : part.except() != null ? "except" : "all")
                    .setAll(at + "except", requireNonNullElse(part.except(), List.of()))
                    .setAll(at + "fields", requireNonNullElse(part.fields(), List.of()))
                    .tick(at + "byParty", part.partyFilters() != null);
            FilterRows.fill(form, at + "f", part.filter());
            fillSays(form, at, part);
            int row = 0;
            for (Map.Entry<String, Map<String, String>> party : requireNonNullElse(
                            part.partyFilters(), Map.<String, Map<String, String>>of())
                    .entrySet()) {
                for (Map.Entry<String, String> condition :
                        (party.getValue().isEmpty() ? Map.of("", "") : party.getValue()).entrySet()) {
                    String prefix = at + "p" + row++;
                    form.set(prefix + ".party", party.getKey())
                            .set(prefix + ".field", condition.getKey())
                            .set(prefix + ".is", condition.getValue());
                }
            }
        }
    }

    TopicSpec spec() {
        List<TopicSpec.Part> parts = new ArrayList<>();
        for (String table : form.all("tables")) {
            String at = prefix(table);
            String member = "tables[" + parts.size() + "]";
            Map<String, Map<String, String>> partyFilters = new TreeMap<>();
            for (String row : form.has(at + "byParty") ? partyRows(form, table) : List.<String>of()) {
                String party = form.given(row + ".party");
                if (party != null) {
                    FilterRows.add(
                            form,
                            row,
                            partyFilters.computeIfAbsent(party, name -> new TreeMap<>()),
                            member + ".partyFilters." + party,
                            inputs);
                } else if (form.given(row + ".is") != null) {
                    throw Refusal.invalid(
                            row + ".party",
                            "Choose the party that %s is for.".formatted(Text.quote(form.get(row + ".is"))));
                }
            }
            parts.add(new TopicSpec.Part(
                    table,
                    form.has(at + "which", "chosen") ? form.all(at + "fields") : null,
                    FilterRows.read(form, at + "f", member + ".filter", inputs),
                    form.has(at + "byParty") ? partyFilters : null,
                    readSays(table, say -> Text.constant(Source.LocalEdits.class, say)),
                    readSays(
                            table,
                            say -> Optional.of(say)
                                    .filter(one -> one.startsWith(MAINTAINER))
                                    .map(one -> one.substring(MAINTAINER.length()))),
                    form.has(at + "which", "except") ? form.all(at + "except") : null));
        }
        return new TopicSpec(
                form.get("name"),
                form.given("serialization"),
                form.has("paused"),
                form.number("brake", "The brake"),
                form.has("audience", "any")
                        ? TopicSpec.Subscribers.ANY
                        : new TopicSpec.Subscribers(form.all("subscribers")),
                parts);
    }

    String inputFor(String member) {
        return inputs.getOrDefault(member, member.startsWith("tables[") ? "tables" : member);
    }
}
