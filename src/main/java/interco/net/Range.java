package interco.net;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of addresses, such as 10.0.0.0/8. */
public record Range(BigInteger prefix, int length, int addressBits) {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern FORM = Pattern.compile(
            "((?:" + OCTET + "\\.){3}" + OCTET + "|[\\p{XDigit}]*:[\\p{XDigit}:]+)/(?<length>\\d{1,3})");

    public static Optional<Range> parse(String text) {
        Matcher form = FORM.matcher(text);
        try {
            // Only a literal matches the form, so nothing is looked up.
            byte[] address =
                    form.matches() ? InetAddress.getByName(form.group(1)).getAddress() : null;
            int length = address == null ? 0 : Integer.parseInt(form.group("length"));
            return address == null || length > address.length * 8
                    ? Optional.empty()
                    : Optional.of(new Range(
                            new BigInteger(1, address).shiftRight(address.length * 8 - length),
                            length,
                            address.length * 8));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    /** False for what is no address. */
    public boolean contains(String literal) {
        return parse(literal.replaceAll("[\\[\\]]", "") + "/" + length)
                .filter(this::equals)
                .isPresent();
    }

    boolean contains(InetAddress address) {
        byte[] bytes = address.getAddress();
        return bytes.length * 8 == addressBits
                && new BigInteger(1, bytes).shiftRight(addressBits - length).equals(prefix);
    }
}
