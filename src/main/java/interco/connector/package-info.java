/** How a company reaches its outside systems: the set-up, the secret, and the door to each kind's code. */
@NullMarked
package interco.connector;

import org.jspecify.annotations.NullMarked;
