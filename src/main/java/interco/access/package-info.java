/** Companies, accounts, roles, sessions, API tokens and the audit trail: who someone is, and what they may do where. */
@NullMarked
package interco.access;

import org.jspecify.annotations.NullMarked;
