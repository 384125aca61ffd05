/** Turns a file, told by its content, into numbered rows of cells. It streams, and knows nothing of tables. */
@NullMarked
package interco.files.read;

import org.jspecify.annotations.NullMarked;
