/** Replies that several parts of the API share. */
@NullMarked
package interco.api.json;

import org.jspecify.annotations.NullMarked;
