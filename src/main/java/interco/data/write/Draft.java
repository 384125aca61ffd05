package interco.data.write;

import interco.base.Fault;
import interco.data.table.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values that someone gives for one record, by slot and not yet checked. A slot that is absent is left alone. */
public record Draft(Map<Integer, @Nullable String> values, Place place) {
    /** Says where in the input a problem is: at a form's field, a request's member, or a file's row. */
    public interface Place {
        Place FIELDS = (field, detail) -> field == null ? Fault.of(detail) : Fault.at(field.code(), detail);

        Fault fault(@Nullable Field field, String detail);
    }
}
