/** Changes that wait for approval or for their date: what needs approval, and how a proposal is stored. */
@NullMarked
package interco.data.proposal;

import org.jspecify.annotations.NullMarked;
