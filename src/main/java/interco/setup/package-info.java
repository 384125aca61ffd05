/** What concerns a company as a whole: its set-up as a file, erasure, its export and its removal. */
@NullMarked
package interco.setup;

import org.jspecify.annotations.NullMarked;
