/** The API's routes for feeds, announcements and round trips. */
@NullMarked
package interco.api.documents;

import org.jspecify.annotations.NullMarked;
