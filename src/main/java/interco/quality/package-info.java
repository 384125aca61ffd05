/** Records that break a rule, likely duplicates, and merging those. */
@NullMarked
package interco.quality;

import org.jspecify.annotations.NullMarked;
