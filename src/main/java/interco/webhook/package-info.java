/** Sources, which outside systems post to; endpoints, which are sent a company's changes; and the feed of those changes. */
@NullMarked
package interco.webhook;

import org.jspecify.annotations.NullMarked;
