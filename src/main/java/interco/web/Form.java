package interco.web;

import static java.util.stream.Collectors.joining;

import interco.base.Expected;
import interco.base.Fault;
import interco.base.Refusal;
import interco.base.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A form's values and what is wrong with them. A field's name is also its id, so the summary of errors can link to it. */
public final class Form {
    private final Map<String, List<String>> values = new LinkedHashMap<>();
    private List<Fault> faults = List.of();

    Form(Map<String, List<String>> given) {
        values.putAll(given);
    }

    /** What was typed, with a browser's line ends made plain. */
    public String get(String name) {
        return all(name).isEmpty() ? "" : all(name).get(0).replace("\r\n", "\n");
    }

    /** What was typed, without the spaces around it; null if that leaves nothing. */
    public @Nullable String given(String name) {
        return get(name).isBlank() ? null : get(name).strip();
    }

    public List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public boolean has(String name, String value) {
        return all(name).contains(value);
    }

    public <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        return Text.constant(type, get(name)).orElse(null);
    }

    public @Nullable Integer number(String name, String label) {
        String text = given(name);
        if (text != null && !text.matches("\\d{1,9}")) {
            throw Refusal.invalid(name, "%s must be a whole number, and %s is not.".formatted(label, Text.quote(text)));
        }
        return text == null ? null : Integer.valueOf(text);
    }

    /** Sets a field; null clears it, and an enum goes by its word. */
    public Form set(String name, @Nullable Object value) {
        if (value == null) {
            values.remove(name);
        } else {
            values.put(name, List.of(value instanceof Enum<?> constant ? Text.word(constant) : value.toString()));
        }
        return this;
    }

    public Form setAll(String name, List<String> all) {
        values.put(name, all);
        return this;
    }

    public Form tick(String name, boolean ticked) {
        return set(name, ticked ? "true" : null);
    }

    /** Every value, for a step that must pass on what earlier steps asked. */
    public Map<String, List<String>> values() {
        return Collections.unmodifiableMap(values);
    }

    /** What the hidden field {@code tag} says that the set-up was when the form was opened. */
    public Expected expected() {
        return new Expected(get("tag"));
    }

    public void reject(Refusal refusal) {
        faults = refusal.faults().isEmpty() ? List.of(Fault.of(refusal.detail())) : refusal.faults();
    }

    /** Moves errors from the names that an operation knows to this form's own. */
    public void relocate(UnaryOperator<String> name) {
        faults = faults.stream()
                .map(fault -> fault.field() == null ? fault : Fault.at(name.apply(fault.field()), fault.detail()))
                .toList();
    }

    public List<Fault> faults() {
        return faults;
    }

    public @Nullable String error(String name) {
        String all = faults.stream()
                .filter(fault -> name.equals(fault.field()))
                .map(Fault::detail)
                .collect(joining(" "));
        return all.isEmpty() ? null : all;
    }
}
