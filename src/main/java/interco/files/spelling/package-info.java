/** The ways in which people write numbers, dates and yes or no, and what a whole column shows of its own way. */
@NullMarked
package interco.files.spelling;

import org.jspecify.annotations.NullMarked;
