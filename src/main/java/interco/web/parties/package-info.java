/** The pages of parties and their links. */
@NullMarked
package interco.web.parties;

import org.jspecify.annotations.NullMarked;
