/** Sending a table's changes as Sync documents. */
@NullMarked
package interco.announce;

import org.jspecify.annotations.NullMarked;
