/** Messages and deliveries as they have arrived, in order. */
@NullMarked
package interco.intake.inbox;

import org.jspecify.annotations.NullMarked;
