/** Encrypts the secrets that Interco must be able to read again, under a key that is kept outside the database. */
@NullMarked
package interco.secret;

import org.jspecify.annotations.NullMarked;
