/** The addresses that outside systems post to. They prove themselves in their own ways, not by a token. */
@NullMarked
package interco.api.hooks;

import org.jspecify.annotations.NullMarked;
