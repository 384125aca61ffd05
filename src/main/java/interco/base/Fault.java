package interco.base;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** One thing that is wrong with an input: at a member or form field, or at a file's row and column. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Fault(
        String detail,
        @Nullable String field,
        @Nullable Long row,
        @Nullable String column) {
    public static Fault at(String field, String detail) {
        return new Fault(detail, field, null, null);
    }

    public static Fault of(String detail) {
        return new Fault(detail, null, null, null);
    }
}
