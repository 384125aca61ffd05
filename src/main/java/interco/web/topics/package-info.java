/** The pages of topics. */
@NullMarked
package interco.web.topics;

import org.jspecify.annotations.NullMarked;
