/** The frame of the pages: sessions, forms and rendering. The pages themselves are in the packages below, by subject. */
@NullMarked
package interco.web;

import org.jspecify.annotations.NullMarked;
