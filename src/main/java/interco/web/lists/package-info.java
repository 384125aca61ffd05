/** A table's records as a list or a tree: conditions, columns, views, changing many, and the search through all tables. */
@NullMarked
package interco.web.lists;

import org.jspecify.annotations.NullMarked;
