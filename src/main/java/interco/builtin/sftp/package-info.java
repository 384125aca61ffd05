/** The connector for SFTP servers. */
@NullMarked
package interco.builtin.sftp;

import org.jspecify.annotations.NullMarked;
