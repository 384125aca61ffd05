/** Filters, and lists of records. */
@NullMarked
package interco.data.search;

import org.jspecify.annotations.NullMarked;
