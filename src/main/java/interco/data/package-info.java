/** A company's tables and records, the one writer that changes them, and the change log that it keeps. */
@NullMarked
package interco.data;

import org.jspecify.annotations.NullMarked;
