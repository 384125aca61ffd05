package interco.builtin.loopback;

import static java.util.Objects.requireNonNull;

import interco.broker.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** Hands each call straight to this environment's answering side, which treats it like one from anywhere else. */
public final class LoopbackTransfer implements Transfer {
    private volatile Transfer.@Nullable Context context;

    @Override
    public String name() {
        return "loopback";
    }

    @Override
    public String label() {
        return "Same environment";
    }

    @Override
    public void start(Transfer.Context started) {
        context = started;
    }

    @Override
    public String address() {
        return "";
    }

    @Override
    public byte[] call(String address, Transfer.Call call) {
        return requireNonNull(context).answer(call);
    }
}
