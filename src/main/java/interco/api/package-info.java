/** The JSON API. Each handler reads its request, calls one operation and shapes the reply. */
@NullMarked
package interco.api;

import org.jspecify.annotations.NullMarked;
