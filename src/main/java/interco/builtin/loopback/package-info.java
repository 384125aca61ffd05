/** The transfer between companies of one environment. */
@NullMarked
package interco.builtin.loopback;

import org.jspecify.annotations.NullMarked;
