/** What arrives from a source: its inbox, the mapping to the company's tables, and the offers that are applied or held. */
@NullMarked
package interco.intake;

import org.jspecify.annotations.NullMarked;
