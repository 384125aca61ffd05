/** The matrix of subscribers and tables: checking it, keeping its results, and answering and being reminded by a publisher that checks. */
@NullMarked
package interco.agreement.check;

import org.jspecify.annotations.NullMarked;
