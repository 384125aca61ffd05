/** What one company may take of a server: memory, database connections and threads.
 * Each request and each step of a job is an {@link interco.limit.Activity} that draws on them. */
@NullMarked
package interco.limit;

import org.jspecify.annotations.NullMarked;
