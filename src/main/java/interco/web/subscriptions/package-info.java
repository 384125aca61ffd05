/** The pages of subscriptions. */
@NullMarked
package interco.web.subscriptions;

import org.jspecify.annotations.NullMarked;
