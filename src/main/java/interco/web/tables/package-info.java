/** The pages of tables, their records and their history. */
@NullMarked
package interco.web.tables;

import org.jspecify.annotations.NullMarked;
