/** The routes for rules, duplicates, proposals and requests. */
@NullMarked
package interco.api.control;

import org.jspecify.annotations.NullMarked;
