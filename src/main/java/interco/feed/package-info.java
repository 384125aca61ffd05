/** Filling tables from Sync documents. */
@NullMarked
package interco.feed;

import org.jspecify.annotations.NullMarked;
