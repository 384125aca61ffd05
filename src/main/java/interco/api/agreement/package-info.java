/** The API of agreement and closings. */
@NullMarked
package interco.api.agreement;

import org.jspecify.annotations.NullMarked;
