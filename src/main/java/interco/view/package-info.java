/** Saved views of a table's list: a person's own, and the company's. */
@NullMarked
package interco.view;

import org.jspecify.annotations.NullMarked;
