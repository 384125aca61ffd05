/** Records as they are stored and read, and who supplies them. */
@NullMarked
package interco.data.record;

import org.jspecify.annotations.NullMarked;
