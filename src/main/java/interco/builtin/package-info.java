/** The built-in plug-ins. Of Interco they know only {@code broker.spi}, as a partner's would. */
@NullMarked
package interco.builtin;

import org.jspecify.annotations.NullMarked;
