/** Pages for sources and endpoints, and the log of anything that is sent pushes. */
@NullMarked
package interco.web.webhooks;

import org.jspecify.annotations.NullMarked;
