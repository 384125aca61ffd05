/** The import wizard and the export page. */
@NullMarked
package interco.web.files;

import org.jspecify.annotations.NullMarked;
