/** The connector for Business Central's API. */
@NullMarked
package interco.builtin.businesscentral;

import org.jspecify.annotations.NullMarked;
