/** The command line, the settings, and the one place where objects are wired together. */
@NullMarked
package interco.cli;

import org.jspecify.annotations.NullMarked;
