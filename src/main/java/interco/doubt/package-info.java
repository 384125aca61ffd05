/** The kinds of doubt that stop an import or hold a delivery, and the evidence that one value is a damaged form of another. */
@NullMarked
package interco.doubt;

import org.jspecify.annotations.NullMarked;
