package interco.builtin.amqp;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A company's address on a broker: its queue, and the public key to which calls are encrypted. */
record Mailbox(String queue, String publicKey) {
    private static final String QUEUE = "[\\w./-]{1,260}";
    private static final Pattern FORM = Pattern.compile("(" + QUEUE + ")#(\\p{XDigit}{64})");

    static boolean isQueue(String name) {
        return name.matches(QUEUE);
    }

    static Mailbox parse(String address) throws IOException {
        Matcher form = FORM.matcher(address);
        if (!form.matches()) {
            throw new IOException("Its address is not that of a queue.");
        }
        return new Mailbox(form.group(1), form.group(2));
    }

    String address() {
        return queue + "#" + publicKey;
    }
}
