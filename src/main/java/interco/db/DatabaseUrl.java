package interco.db;

import static java.util.Objects.requireNonNull;

import interco.base.StartFailure;
import interco.base.Text;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** Where the database is. The credentials are kept apart from the address, which may be printed. Only the embedded one has a folder. */
public record DatabaseUrl(
        String jdbc,
        @Nullable String user,
        @Nullable String password,
        @Nullable Path folder) {
    public DatabaseUrl(String jdbc, @Nullable String user, @Nullable String password) {
        this(jdbc, user, password, null);
    }

    /** Takes {@code postgres://user:password@host/database} or a JDBC URL. */
    public static DatabaseUrl parse(String url) {
        if (url.startsWith("jdbc:postgresql:")) {
            return new DatabaseUrl(url, null, null);
        }
        Matcher parts = Pattern.compile("postgres(?:ql)?://(?:([^:@/]*)(?::(.*))?@)?([^@]+)")
                .matcher(url);
        if (!parts.matches()) {
            throw new StartFailure("--database-url must look like postgres://user:password@host:5432/database.");
        }
        return new DatabaseUrl(
                "jdbc:postgresql://" + parts.group(3),
                Text.percentDecoded(parts.group(1)),
                Text.percentDecoded(parts.group(2)));
    }

    /** Where it listens, with the names not looked up. */
    public List<InetSocketAddress> servers() {
        Properties parts = requireNonNull(Driver.parseURL(jdbc, null));
        String[] hosts = parts.getProperty("PGHOST").split(",", -1);
        String[] ports = parts.getProperty("PGPORT").split(",", -1);
        return IntStream.range(0, hosts.length)
                .mapToObj(i -> InetSocketAddress.createUnresolved(hosts[i], Integer.parseInt(ports[i])))
                .toList();
    }

    public Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", "interco");
        properties.setProperty("connectTimeout", "10");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("logServerErrorDetail", "false");
        properties.setProperty("prepareThreshold", "1");
        properties.setProperty("binaryTransferEnable", Binary.TYPES);
        if (user != null) {
            properties.setProperty("user", user);
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        return properties;
    }

    /** One line that names the database and the cause, and never the password. */
    public StartFailure failure(Exception cause) {
        String reason =
                String.valueOf(cause.getMessage()).replace(jdbc, toString()).replaceAll("\\s+", " ");
        return new StartFailure("The database at %s can't be used: %s".formatted(this, reason), cause);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbc, properties());
    }

    /** For a short question, which must neither hang nor leave a prepared statement behind. */
    Connection glance() throws SQLException {
        Properties properties = properties();
        properties.setProperty("socketTimeout", "10");
        properties.setProperty("prepareThreshold", "0");
        return DriverManager.getConnection(jdbc, properties);
    }

    @Override
    public String toString() {
        return jdbc.replaceFirst("^jdbc:", "").replaceFirst("\\?.*", "");
    }
}
