package interco.builtin.loopback;

import interco.broker.spi.Transfer;

/** Hands each call straight to this environment's answering side, which treats it like one from anywhere else. */
public final class LoopbackTransfer implements Transfer {
    @Override
    public String name() {
        return "loopback";
    }

    @Override
    public String label() {
        return "Same environment";
    }

    @Override
    public Transfer.Channel open(Transfer.Context context) {
        return new Transfer.Channel() {
            @Override
            public String address() {
                return name();
            }

            @Override
            public byte[] call(String address, Transfer.Call call) {
                return context.answer(call);
            }
        };
    }
}
