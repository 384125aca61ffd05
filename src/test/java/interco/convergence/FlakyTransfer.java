package interco.convergence;

import interco.broker.spi.Transfer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** A transfer within one environment that, while it is given dice, drops, repeats and delays calls and replies. */
public final class FlakyTransfer implements Transfer {
    private static final List<Runnable> DELAYED = new ArrayList<>();
    private static Random dice;

    public static <T> T misbehaving(Random random, Supplier<T> work) {
        dice = random;
        try {
            return work.get();
        } finally {
            dice = null;
        }
    }

    public static void deliverTheDelayed() {
        DELAYED.forEach(Runnable::run);
        DELAYED.clear();
    }

    @Override
    public String name() {
        return "flaky";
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
                if (dice != null && !DELAYED.isEmpty() && dice.nextInt(6) == 0) {
                    DELAYED.remove(dice.nextInt(DELAYED.size())).run();
                }
                int roll = dice == null ? -1 : dice.nextInt(14);
                switch (roll) {
                    case 0 -> throw new IOException("The call was dropped.");
                    case 1 -> {
                        context.answer(call);
                        throw new IOException("The reply was dropped, or came too late.");
                    }
                    case 2 -> context.answer(call);
                    case 3 -> DELAYED.add(() -> context.answer(call));
                    case 4 -> {
                        DELAYED.add(() -> context.answer(call));
                        throw new IOException("The call was delayed.");
                    }
                    default -> {}
                }
                return context.answer(call);
            }
        };
    }
}
