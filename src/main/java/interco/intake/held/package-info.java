/** What sources offer, and the offers that wait with a reason. */
@NullMarked
package interco.intake.held;

import org.jspecify.annotations.NullMarked;
