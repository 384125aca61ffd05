package interco.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.config.impl.SecurityConfiguration;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPMessage;
import org.apache.activemq.artemis.protocol.amqp.broker.AmqpInterceptor;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;
import org.apache.activemq.artemis.spi.core.security.jaas.InVMLoginModule;
import org.apache.qpid.proton.amqp.Binary;
import org.apache.qpid.proton.amqp.messaging.Data;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real broker on loopback, as strict as Service Bus: a key is needed, queues are made beforehand, and a message is 256 kB at most. */
public final class Artemis implements BeforeAllCallback, AfterAllCallback {
    public static final String USER = "RootManageSharedAccessKey";
    public static final String KEY = "c2hhcmVkIGFjY2Vzcy9rZXk+Pz8=";

    private final int port = Node.freePort();
    private final int tlsPort = Node.freePort();
    private final List<QueueConfiguration> queues = new ArrayList<>();
    private ActiveMQServer server;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        start();
    }

    public void start() throws Exception {
        String options = "?protocols=AMQP;useEpoll=false;amqpMinLargeMessageSize=-1";
        Configuration configuration = new ConfigurationImpl()
                .setPersistenceEnabled(false)
                .setSecurityEnabled(true)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("plain", "tcp://127.0.0.1:" + port + options)
                .addAcceptorConfiguration(
                        "tls",
                        "tcp://127.0.0.1:" + tlsPort + options + ";sslEnabled=true;keyStorePath=" + SelfSigned.store()
                                + ";keyStorePassword=" + SelfSigned.PASSWORD)
                .addAddressSetting(
                        "#", new AddressSettings().setAutoCreateAddresses(false).setAutoCreateQueues(false))
                .putSecurityRoles(
                        "#",
                        Set.of(new Role(
                                "users", true, true, false, false, false, false, false, true, false, false, false,
                                false)))
                .setQueueConfigs(new ArrayList<>(queues));
        configuration.setBrokerInstance(Path.of("target", "artemis").toFile());
        configuration.getIncomingInterceptorClassNames().add(Watcher.class.getName());
        SecurityConfiguration users = new SecurityConfiguration();
        users.addUser(USER, KEY);
        users.addRole(USER, "users");
        server = ActiveMQServers.newActiveMQServer(
                configuration, null, new ActiveMQJAASSecurityManager(InVMLoginModule.class.getName(), users), false);
        server.start();
    }

    /** A message as the broker saw it. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Seen(String queue, String subject, byte[] body) {}

    /** Rejects what is too large, and keeps the rest for a test to look at. */
    public static final class Watcher implements AmqpInterceptor {
        private static final List<Seen> SEEN = new CopyOnWriteArrayList<>();

        @Override
        public boolean intercept(AMQPMessage message, RemotingConnection connection) {
            if (message.getBody() instanceof Data data) {
                Binary body = data.getValue();
                SEEN.add(new Seen(
                        message.getAddress(),
                        message.getSubject(),
                        Arrays.copyOfRange(
                                body.getArray(), body.getArrayOffset(), body.getArrayOffset() + body.getLength())));
            }
            return message.getEncodeSize() <= 256 * 1024;
        }
    }

    /** What has passed since this was last asked. */
    public List<Seen> seen() {
        List<Seen> seen = List.copyOf(Watcher.SEEN);
        Watcher.SEEN.clear();
        return seen;
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        stop();
        Watcher.SEEN.clear();
    }

    public void stop() throws Exception {
        server.stop();
    }

    /** As Service Bus does with idle ones. */
    public void dropConnections() {
        server.getRemotingService().getConnections().forEach(connection -> connection.disconnect(false));
    }

    public long acknowledged(String queue) {
        return server.locateQueue(queue).getMessagesAcknowledged();
    }

    public int port() {
        return port;
    }

    public int tlsPort() {
        return tlsPort;
    }

    public String connectionString() {
        return "Endpoint=sb://localhost:%d/;SharedAccessKeyName=%s;SharedAccessKey=%s;UseDevelopmentEmulator=true"
                .formatted(port, USER, KEY);
    }

    public String queue(String name) {
        QueueConfiguration queue =
                QueueConfiguration.of(name).setRoutingType(RoutingType.ANYCAST).setAutoCreateAddress(true);
        queues.add(queue);
        try {
            server.addAddressInfo(new AddressInfo(name).addRoutingType(RoutingType.ANYCAST));
            server.createQueue(queue);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return name;
    }

    /** Gives a company a queue named by its code, and the settings for it. */
    public TestCompany connect(TestCompany company) {
        company.put(
                "plugins/amqp",
                "{settings: {connectionString: '%s', queue: '%s'}}",
                connectionString(),
                queue(company.code()));
        return company;
    }
}
