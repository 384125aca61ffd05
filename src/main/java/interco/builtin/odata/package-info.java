/** The connector for OData version 4, and what Business Central's shares with it. */
@NullMarked
package interco.builtin.odata;

import org.jspecify.annotations.NullMarked;
