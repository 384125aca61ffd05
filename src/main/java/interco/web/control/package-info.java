/** Pages for proposals and requests. */
@NullMarked
package interco.web.control;

import org.jspecify.annotations.NullMarked;
