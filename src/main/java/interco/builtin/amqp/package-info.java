/** The transfer by AMQP 1.0, for environments that can reach only a broker in the middle. It keeps to what Azure Service Bus offers. */
@NullMarked
package interco.builtin.amqp;

import org.jspecify.annotations.NullMarked;
