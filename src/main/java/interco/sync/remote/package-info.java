/** The other side of a sync: an entity of a system of records, or a folder whose files are picked up or dropped. */
@NullMarked
package interco.sync.remote;

import org.jspecify.annotations.NullMarked;
