/** The connection pool, the embedded server, migrations, and transactions that are opened for one company. No other package touches a connection. */
@NullMarked
package interco.db;

import org.jspecify.annotations.NullMarked;
