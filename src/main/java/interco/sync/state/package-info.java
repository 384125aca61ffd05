/** What a sync is and knows: its spec and mapping, its baselines, and how it stands. */
@NullMarked
package interco.sync.state;

import org.jspecify.annotations.NullMarked;
