package interco.net;

import interco.base.Codes;
import java.net.InetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A private or loopback range that the operator has opened.
 *
 * @param company the one whose connectors alone may call it; null for every outgoing call
 * @param port the only one that is open; null for all
 */
public record Opening(
        @Nullable String company, Range range, @Nullable Integer port) {
    /** A range, or a company's code, an equals sign and a range. */
    public static Optional<Opening> parse(String text) {
        String[] parts = text.split("=", 2);
        String company = parts.length == 2 ? parts[0].strip() : null;
        return Range.parse(parts[parts.length - 1].strip())
                .filter(range -> company == null || Codes.isValid(company))
                .map(range -> new Opening(company, range, null));
    }

    boolean admits(@Nullable String caller, InetAddress address, int wanted) {
        return (company == null || company.equals(caller))
                && range.contains(address)
                && (port == null || port == wanted);
    }
}
