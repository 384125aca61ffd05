/** The API of history, of changes to many records, and of the search through all tables. */
@NullMarked
package interco.api.records;

import org.jspecify.annotations.NullMarked;
