/** Topics: what a company offers to whom, the messages that it makes from its change log, and the register of its subscribers. */
@NullMarked
package interco.publish;

import org.jspecify.annotations.NullMarked;
