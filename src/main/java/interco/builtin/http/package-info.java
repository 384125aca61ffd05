/** The transfer by HTTP, between environments and with outside systems. */
@NullMarked
package interco.builtin.http;

import org.jspecify.annotations.NullMarked;
