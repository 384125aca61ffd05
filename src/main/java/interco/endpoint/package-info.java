/** Endpoints, which are sent a company's changes, and the feed of those changes. */
@NullMarked
package interco.endpoint;

import org.jspecify.annotations.NullMarked;
