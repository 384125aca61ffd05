/** Pages for records that break a rule, for duplicates, and for merging. */
@NullMarked
package interco.web.quality;

import org.jspecify.annotations.NullMarked;
