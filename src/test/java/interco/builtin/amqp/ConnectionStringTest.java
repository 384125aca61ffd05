package interco.builtin.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ConnectionStringTest {
    @Test
    void oneQueuesOwnIsRefused() throws IOException {
        String namespace = "Endpoint=sb://bus.example/;SharedAccessKeyName=interco;SharedAccessKey=key";
        assertThat(ConnectionString.parse(namespace).host()).isEqualTo("bus.example");
        assertThatThrownBy(() -> ConnectionString.parse(namespace + ";EntityPath=contoso"))
                .hasMessageContaining("policy of the namespace");
    }
}
