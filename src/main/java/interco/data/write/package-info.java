/** The one way to change records and tables: who may, what is valid, and what is logged. */
@NullMarked
package interco.data.write;

import org.jspecify.annotations.NullMarked;
