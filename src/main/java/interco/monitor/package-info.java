/** What a company's people watch: the dashboard and the map. Also alerts, and the figures for the operator. */
@NullMarked
package interco.monitor;

import org.jspecify.annotations.NullMarked;
