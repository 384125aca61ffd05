/** What every package shares: refusals, JSON, codes, random ids and pages of results. It knows nothing of the database or the web. */
@NullMarked
package interco.base;

import org.jspecify.annotations.NullMarked;
