/** Translating the codes in a document's body through master data. */
@NullMarked
package interco.translate;

import org.jspecify.annotations.NullMarked;
