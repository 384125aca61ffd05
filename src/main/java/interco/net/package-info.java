/** The one way out to the network: a guard that judges addresses, and the HTTP client that obeys it. */
@NullMarked
package interco.net;

import org.jspecify.annotations.NullMarked;
