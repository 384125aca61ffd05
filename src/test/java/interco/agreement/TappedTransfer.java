package interco.agreement;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.broker.spi.Transfer;
import java.io.IOException;

/** A transfer within one environment that shows what crosses it, and lets a test step in before each call. */
@SuppressWarnings("JdkObsolete") // A check calls from several threads.
public final class TappedTransfer implements Transfer {
    static final StringBuffer CALLS = new StringBuffer();
    static final StringBuffer REPLIES = new StringBuffer();
    static volatile Tap tap = call -> call;

    interface Tap {
        Transfer.Call before(Transfer.Call call) throws IOException;
    }

    static void reset() {
        CALLS.setLength(0);
        REPLIES.setLength(0);
        tap = call -> call;
    }

    @Override
    public String name() {
        return "tapped";
    }

    @Override
    public Transfer.Channel open(Transfer.Context context) {
        return new Transfer.Channel() {
            @Override
            public String address() {
                return "here";
            }

            @Override
            public byte[] call(String address, Transfer.Call call) throws IOException {
                byte[] reply = context.answer(tap.before(call));
                CALLS.append(new String(call.body(), UTF_8));
                REPLIES.append(new String(reply, UTF_8));
                return reply;
            }
        };
    }
}
