/** The JSON serialization. */
@NullMarked
package interco.builtin.json;

import org.jspecify.annotations.NullMarked;
