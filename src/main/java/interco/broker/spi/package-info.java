/** The three interfaces that a partner can implement, found by {@link java.util.ServiceLoader}. At run time they need the JDK only. */
@NullMarked
package interco.broker.spi;

import org.jspecify.annotations.NullMarked;
