/** Signed pushes to outside systems: in order, retried over days, and logged. Endpoints and connection points supply them. */
@NullMarked
package interco.delivery;

import org.jspecify.annotations.NullMarked;
