package interco.net;

import interco.base.StartFailure;
import interco.base.Text;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that outgoing HTTP calls go through.
 *
 * @param direct the ranges that are called without it
 */
public record OutgoingProxy(
        String host,
        int port,
        @Nullable String user,
        @Nullable String password,
        List<Range> direct) {
    private static final Pattern FORM = Pattern.compile("http://(?:([^:@/]*):(.*)@)?([\\w.-]+):(\\d{1,5})/?");

    public static OutgoingProxy parse(String url, List<Range> direct) {
        Matcher parts = FORM.matcher(url);
        if (!parts.matches() || Integer.parseInt(parts.group(4)) > 65_535) {
            throw new StartFailure(
                    "--outgoing-proxy must look like http://proxy.example.com:3128, with user:password@ before the host if it needs them.");
        }
        return new OutgoingProxy(
                parts.group(3),
                Integer.parseInt(parts.group(4)),
                Text.percentDecoded(parts.group(1)),
                Text.percentDecoded(parts.group(2)),
                direct);
    }

    boolean carries(InetAddress address) {
        return direct.stream().noneMatch(range -> range.contains(address));
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
