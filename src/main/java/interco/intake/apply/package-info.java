/** Judges offers as a plan, and then applies it or only counts it. */
@NullMarked
package interco.intake.apply;

import org.jspecify.annotations.NullMarked;
