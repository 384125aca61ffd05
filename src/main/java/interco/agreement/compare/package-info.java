/** Compares one table at a publisher with its copy at a subscriber: by digests of ranges first, and by records only where those differ. */
@NullMarked
package interco.agreement.compare;

import org.jspecify.annotations.NullMarked;
