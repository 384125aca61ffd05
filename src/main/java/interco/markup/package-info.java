/** Reading XML and JSON bodies by path, and changing values in them without touching any other byte. */
@NullMarked
package interco.markup;

import org.jspecify.annotations.NullMarked;
