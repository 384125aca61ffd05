package interco.testing.erp;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;

/** An outside system with customers, as a person there sees and changes it. It refuses the name {@link #REFUSED}. */
public interface Erp extends AutoCloseable {
    String REFUSED = "Refused";

    /** The connector, in loose JSON. */
    String connector();

    /** The members of a sync that name the entity and map the fields no, name and limit, in loose JSON. */
    String sync(String direction);

    void put(String no, String name, String limit);

    void remove(String no);

    /** By number, each customer that is in use as "name|limit". */
    Map<String, String> customers();

    /** How many writes it has been sent. */
    long writes();

    @Override
    void close();

    static String line(Object name, Object limit) {
        return Objects.toString(name, "") + "|"
                + (limit == null || limit.toString().isEmpty()
                        ? "0"
                        : new BigDecimal(limit.toString()).stripTrailingZeros().toPlainString());
    }
}
