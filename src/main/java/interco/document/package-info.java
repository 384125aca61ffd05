/** Business documents between a company's applications and its parties: connection points, flows, routing and the trace. */
@NullMarked
package interco.document;

import org.jspecify.annotations.NullMarked;
