/** Backups of a whole environment, and restoring them. */
@NullMarked
package interco.backup;

import org.jspecify.annotations.NullMarked;
