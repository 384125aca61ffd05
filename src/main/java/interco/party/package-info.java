/** Other companies as this one knows them: the links to them, and the invitations by which links are made. */
@NullMarked
package interco.party;

import org.jspecify.annotations.NullMarked;
