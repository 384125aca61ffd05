/** What the pages and the API share: the server, its headers and limits, and the turning of failures into refusals. */
@NullMarked
package interco.http;

import org.jspecify.annotations.NullMarked;
