/** Syncs as people use them: set-up, previews and comparisons, decisions on what is held, and erasure. */
@NullMarked
package interco.sync;

import org.jspecify.annotations.NullMarked;
