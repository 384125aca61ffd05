/** The change log, which is also the history. */
@NullMarked
package interco.data.log;

import org.jspecify.annotations.NullMarked;
