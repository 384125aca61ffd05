package interco.builtin.sql;

import interco.broker.spi.Connection;
import interco.broker.spi.Connector;
import interco.broker.spi.Parameter;
import java.util.List;

/** The tables and views of a database. A company gives a host and a name, and never a URL, a driver's property or a statement. */
public final class SqlConnector implements Connector {
    @Override
    public String name() {
        return "sql";
    }

    @Override
    public String label() {
        return "SQL database";
    }

    @Override
    public String description() {
        return "Tables and views in PostgreSQL, SQL Server or MariaDB, such as an ERP's staging tables.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(
                Parameter.choice(
                        "dialect",
                        "Kind of database",
                        "MariaDB's driver must be in the plug-in folder.",
                        "postgresql",
                        "PostgreSQL",
                        "sqlserver",
                        "SQL Server",
                        "mariadb",
                        "MariaDB"),
                Parameter.of(
                        "host",
                        "Server",
                        Parameter.Type.HOST,
                        "Its name or IP address. One in a private network must be opened by Interco's operator."),
                Parameter.of(
                        "port",
                        "Port",
                        Parameter.Type.PORT,
                        "Usually 5432 for PostgreSQL, 1433 for SQL Server and 3306 for MariaDB. A named instance goes by its port."),
                Parameter.of("database", "Database", Parameter.Type.TEXT, "Its name on that server."),
                Parameter.of(
                        "user",
                        "User",
                        Parameter.Type.TEXT,
                        "One of the database's own, with rights on only the tables that are synced."),
                Parameter.of(SECRET, "Password", Parameter.Type.SECRET, ""),
                Parameter.choice(
                        "tls",
                        "Encryption",
                        "Without a check of the certificate, only a network that the operator has opened can be reached.",
                        "verify",
                        "On, and the certificate is checked",
                        "require",
                        "On, with any certificate",
                        "off",
                        "Off"));
    }

    @Override
    public Connection open(Context context) {
        return new SqlDatabase(context);
    }

    @Override
    public boolean isSignIn(String parameter) {
        return parameter.matches("user|tls");
    }
}
