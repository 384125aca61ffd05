/** Which of a source's tables and fields fill which of the company's. */
@NullMarked
package interco.intake.mapping;

import org.jspecify.annotations.NullMarked;
