package interco.data.table;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What a field's values must be, beyond their type. An empty value breaks none.
 *
 * @param pattern one that the whole value must match
 * @param is a filter expression
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Rule(
        @Nullable Format format,
        @Nullable String pattern,
        @Nullable String is,
        @Nullable Boolean unique,
        @Nullable Severity severity) {
    public enum Format {
        IBAN("IBAN"),
        BIC("BIC"),
        VAT("VAT number"),
        GTIN("GTIN"),
        EMAIL("e-mail address");

        private final String label;

        Format(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public enum Severity {
        REFUSE,
        WARN
    }

    public Rule {
        unique = Boolean.TRUE.equals(unique) ? true : null;
        severity = requireNonNullElse(severity, Severity.REFUSE);
    }

    public boolean asksNothing() {
        return format == null && pattern == null && is == null && unique == null;
    }

    public boolean refuses() {
        return severity == Severity.REFUSE;
    }
}
