package interco.builtin.amqp;

import interco.broker.spi.Setting;
import interco.broker.spi.Transfer;
import java.io.IOException;
import java.util.List;

/** Each company listens on a queue of its own, for both calls and replies. */
public final class AmqpTransfer implements Transfer {
    @Override
    public String name() {
        return "amqp";
    }

    @Override
    public String label() {
        return "AMQP service bus";
    }

    @Override
    public List<Setting> settings() {
        return List.of(
                new Setting(
                        "connectionString",
                        "Connection string",
                        "As Azure Service Bus shows it (Endpoint=sb://…), or amqps://user:password@host:5671.",
                        true),
                new Setting(
                        "queue",
                        "This company's queue",
                        "It must exist already, and nothing else may read from it.",
                        false));
    }

    @Override
    public Transfer.Channel open(Transfer.Context context) throws IOException {
        String queue = context.settings().getOrDefault("queue", "");
        if (!Mailbox.isQueue(queue)) {
            throw new IOException("A queue's name is up to 260 letters, digits and . - _ /.");
        }
        return new AmqpChannel(
                context, ConnectionString.parse(context.settings().getOrDefault("connectionString", "")), queue);
    }
}
