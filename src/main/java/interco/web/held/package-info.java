/** The pages of held records. */
@NullMarked
package interco.web.held;

import org.jspecify.annotations.NullMarked;
