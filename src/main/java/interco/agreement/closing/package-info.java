/** Closings: the frozen result of a check, with its explanations, its sign-off, and the changes of its period. */
@NullMarked
package interco.agreement.closing;

import org.jspecify.annotations.NullMarked;
