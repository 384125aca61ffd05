/** Documents' names, and how a noun stands for a table's records. */
@NullMarked
package interco.noun;

import org.jspecify.annotations.NullMarked;
