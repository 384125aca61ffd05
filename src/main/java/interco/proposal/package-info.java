/** Deciding on proposals, applying them when their time has come, and telling the approvers. */
@NullMarked
package interco.proposal;

import org.jspecify.annotations.NullMarked;
