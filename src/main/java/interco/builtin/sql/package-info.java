/** The connector for SQL databases. */
@NullMarked
package interco.builtin.sql;

import org.jspecify.annotations.NullMarked;
