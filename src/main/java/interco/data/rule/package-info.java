/** What a field's values must be beyond their type, and the indexes that look values up. */
@NullMarked
package interco.data.rule;

import org.jspecify.annotations.NullMarked;
