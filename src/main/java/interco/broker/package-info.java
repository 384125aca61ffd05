/** The protocol between parties, and the broker through which every serialization, transfer and processing is reached. */
@NullMarked
package interco.broker;

import org.jspecify.annotations.NullMarked;
