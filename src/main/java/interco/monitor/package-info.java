/** What a company's people watch: the dashboard and the map. It only reads. */
@NullMarked
package interco.monitor;

import org.jspecify.annotations.NullMarked;
