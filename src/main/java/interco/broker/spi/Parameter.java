package interco.broker.spi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that an admin fills in for a connector.
 *
 * @param name the member in the API; a dot leads into an object
 * @param hint where to find the value
 * @param options for a choice, each value with its label, in order
 * @param fallback what stands where nothing is filled in
 * @param address whether it says where the secret is sent, so that a change needs the secret again
 * @param onlyIf another parameter's name and some of its values, as in {@code auth.scheme=basic|oauth2}
 */
public record Parameter(
        String name,
        String label,
        String hint,
        Type type,
        boolean required,
        Map<String, String> options,
        @Nullable String fallback,
        boolean address,
        @Nullable String onlyIf) {
    public enum Type {
        TEXT,
        /** An HTTP address, which is judged by the guard as it is saved. */
        URL,
        HOST,
        PORT,
        CHOICE,
        /** A text that the system itself {@linkplain Connection#offers offers}, once it is reached. */
        OFFERED,
        /** Any names, each with a value. */
        PAIRS,
        SECRET
    }

    public static Parameter of(String name, String label, Type type, String hint) {
        return new Parameter(
                name,
                label,
                hint,
                type,
                type != Type.PAIRS,
                Map.of(),
                null,
                type == Type.URL || type == Type.HOST || type == Type.PORT,
                null);
    }

    /** Values and labels take turns. The first is the fallback. */
    public static Parameter choice(String name, String label, String hint, String... valuesAndLabels) {
        Map<String, String> options = new LinkedHashMap<>();
        for (int i = 0; i < valuesAndLabels.length; i += 2) {
            options.put(valuesAndLabels[i], valuesAndLabels[i + 1]);
        }
        return new Parameter(name, label, hint, Type.CHOICE, false, options, valuesAndLabels[0], true, null);
    }

    public Parameter optional(@Nullable String instead) {
        return new Parameter(name, label, hint, type, false, options, instead, address, onlyIf);
    }

    public Parameter asAddress() {
        return new Parameter(name, label, hint, type, required, options, fallback, true, onlyIf);
    }

    public Parameter onlyIf(String condition) {
        return new Parameter(name, label, hint, type, required, options, fallback, address, condition);
    }

    public boolean appliesTo(Map<String, String> values) {
        if (onlyIf == null) {
            return true;
        }
        String[] parts = onlyIf.split("=", 2);
        return List.of(parts[1].split("\\|")).contains(values.getOrDefault(parts[0], ""));
    }
}
