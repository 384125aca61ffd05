/** The pages about companies as wholes: dashboards, the map, people, tokens and the audit trail. */
@NullMarked
package interco.web.company;

import org.jspecify.annotations.NullMarked;
