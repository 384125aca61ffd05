/** Builds each feature from its operations, and registers its jobs, pruning, API and pages. */
@NullMarked
package interco.feature;

import org.jspecify.annotations.NullMarked;
