/** Writes a table's records as CSV, xlsx or JSON: as they are, as they were, or what changed. */
@NullMarked
package interco.files.export;

import org.jspecify.annotations.NullMarked;
