/** Background work. A job is a row that says "look at this subject"; what there is to do is always read from the subject's own state, so running a job twice is harmless. */
@NullMarked
package interco.work;

import org.jspecify.annotations.NullMarked;
