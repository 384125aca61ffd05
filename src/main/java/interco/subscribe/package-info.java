/** Subscriptions: their set-up, and the workers that fetch a party's messages, process them and report back. */
@NullMarked
package interco.subscribe;

import org.jspecify.annotations.NullMarked;
