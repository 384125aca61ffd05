/** Imports. A file is checked without a lock and then applied in one transaction; one that waits for a person or a worker is kept in the database. */
@NullMarked
package interco.files;

import org.jspecify.annotations.NullMarked;
