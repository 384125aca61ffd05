/** What a company's tables are: their fields, keys and references, and how values are spelled. */
@NullMarked
package interco.data.table;

import org.jspecify.annotations.NullMarked;
