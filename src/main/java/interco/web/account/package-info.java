/** The pages that lead into the portal, and those of a person's account. */
@NullMarked
package interco.web.account;

import org.jspecify.annotations.NullMarked;
