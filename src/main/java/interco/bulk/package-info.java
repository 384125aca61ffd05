/** Changing or deleting many records at once, and who would get that. */
@NullMarked
package interco.bulk;

import org.jspecify.annotations.NullMarked;
