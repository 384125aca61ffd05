/** Sources, which outside systems post to. */
@NullMarked
package interco.source;

import org.jspecify.annotations.NullMarked;
