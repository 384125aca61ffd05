/** The answering side of the protocol: the one place where a party's call is identified and dispatched, whatever transfer brought it. */
@NullMarked
package interco.answer;

import org.jspecify.annotations.NullMarked;
