package interco.builtin.sql;

import interco.broker.spi.Connector;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** What differs between the databases. */
enum Dialect {
    POSTGRESQL("org.postgresql.Driver", "\"", "\""),
    SQLSERVER("com.microsoft.sqlserver.jdbc.SQLServerDriver", "[", "]"),
    MARIADB("org.mariadb.jdbc.Driver", "`", "`");

    static final int PATIENCE_SECONDS = 300;

    private static final int CONNECT_SECONDS = 10;
    private static final String LARGEST_FETCH = "32M";
    private static final String SOCKETS = GuardedSockets.class.getName();

    final String driver;
    private final String open;
    private final String close;

    Dialect(String driver, String open, String close) {
        this.driver = driver;
        this.open = open;
        this.close = close;
    }

    String quote(String name) {
        return open + name.replace(close, close + close) + close;
    }

    /** The host has been checked to be a name or an address. All else goes as properties, where it can't add others. */
    String url(String host, int port) {
        String server = (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        return switch (this) {
            case POSTGRESQL -> "jdbc:postgresql://" + server + "/";
            case SQLSERVER -> "jdbc:sqlserver://";
            case MARIADB -> "jdbc:mariadb://" + server + "/";
        };
    }

    Properties properties(Map<String, String> values) {
        Properties properties = new Properties();
        BiConsumer<String, Object> set = (name, value) -> properties.setProperty(name, value.toString());
        UnaryOperator<String> given = name -> values.getOrDefault(name, "");
        String tls = given.apply("tls");
        set.accept("user", given.apply("user"));
        set.accept("password", given.apply(Connector.SECRET));
        switch (this) {
            case POSTGRESQL -> {
                set.accept("PGDBNAME", given.apply("database"));
                set.accept("socketFactory", SOCKETS);
                set.accept(
                        "sslmode",
                        tls.equals("verify") ? "verify-full" : tls.equals("require") ? "require" : "disable");
                // The usual factory would offer a client certificate from this server's home folder.
                set.accept(
                        "sslfactory",
                        tls.equals("verify")
                                ? "org.postgresql.ssl.DefaultJavaSSLFactory"
                                : "org.postgresql.ssl.NonValidatingFactory");
                set.accept("gssEncMode", "disable");
                set.accept("jaasLogin", false);
                set.accept("connectTimeout", CONNECT_SECONDS);
                set.accept("socketTimeout", PATIENCE_SECONDS);
                set.accept("maxResultBuffer", LARGEST_FETCH);
                set.accept("stringtype", "unspecified");
                set.accept("reWriteBatchedInserts", true);
                set.accept("ApplicationName", "Interco");
            }
            case SQLSERVER -> {
                set.accept("serverName", given.apply("host"));
                set.accept("portNumber", given.apply("port"));
                set.accept("databaseName", given.apply("database"));
                set.accept("socketFactoryClass", SOCKETS);
                set.accept("TransparentNetworkIPResolution", false);
                set.accept("connectRetryCount", 0);
                set.accept("encrypt", !tls.equals("off"));
                set.accept("trustServerCertificate", !tls.equals("verify"));
                set.accept("loginTimeout", CONNECT_SECONDS);
                set.accept("socketTimeout", PATIENCE_SECONDS * 1000);
                set.accept("maxResultBuffer", LARGEST_FETCH);
                set.accept("applicationName", "Interco");
            }
            case MARIADB -> {
                set.accept("database", given.apply("database"));
                set.accept("socketFactory", SOCKETS);
                set.accept(
                        "sslMode", tls.equals("verify") ? "verify-full" : tls.equals("require") ? "trust" : "disable");
                set.accept("allowLocalInfile", false);
                set.accept("permitRedirect", false);
                // Some other ways of signing in would use this server's own identity.
                set.accept("restrictedAuth", "mysql_native_password,client_ed25519,caching_sha2_password,parsec");
                set.accept("fallbackToSystemKeyStore", false);
                set.accept("connectTimeout", CONNECT_SECONDS * 1000);
                set.accept("socketTimeout", PATIENCE_SECONDS * 1000);
                // Else a value that doesn't fit is cut in silence.
                set.accept("sessionVariables", "sql_mode='STRICT_ALL_TABLES'");
            }
        }
        return properties;
    }

    /** With {@code locking}, the rows stay as they were read until the transaction ends. */
    String select(String columns, String table, String condition, boolean locking) {
        return "select %s from %s%s where %s%s"
                .formatted(
                        columns,
                        table,
                        locking && this == SQLSERVER ? " with (updlock, rowlock)" : "",
                        condition,
                        locking && this != SQLSERVER ? " for update" : "");
    }
}
