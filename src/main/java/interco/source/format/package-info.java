/** How a source's deliveries are written, and the events in them. */
@NullMarked
package interco.source.format;

import org.jspecify.annotations.NullMarked;
