/** The processing that keeps a copy of the publisher's records. */
@NullMarked
package interco.builtin.replicate;

import org.jspecify.annotations.NullMarked;
