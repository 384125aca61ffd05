/** The pages of connectors and syncs, and the wizard from the one to the other. */
@NullMarked
package interco.web.syncs;

import org.jspecify.annotations.NullMarked;
