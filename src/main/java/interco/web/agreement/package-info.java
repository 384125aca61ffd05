/** The pages of the matrix, of reminders and of closings. */
@NullMarked
package interco.web.agreement;

import org.jspecify.annotations.NullMarked;
