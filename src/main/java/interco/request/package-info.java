/** A subscriber's proposals to a record's owner: sending them, answering them, and passing them on up a chain. */
@NullMarked
package interco.request;

import org.jspecify.annotations.NullMarked;
