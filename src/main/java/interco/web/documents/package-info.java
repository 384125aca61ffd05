/** Pages for connection points, flows, and documents with their traces. */
@NullMarked
package interco.web.documents;

import org.jspecify.annotations.NullMarked;
