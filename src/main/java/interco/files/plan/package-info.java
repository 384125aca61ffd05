/** Decides how a file becomes records: it surveys the file, and joins that with the tables and with what a person chose. */
@NullMarked
package interco.files.plan;

import org.jspecify.annotations.NullMarked;
