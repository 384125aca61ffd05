/** The engine that every sync runs on: pairing, judging, taking and sending, the brake, and recovery after a lost reply. */
@NullMarked
package interco.sync.run;

import org.jspecify.annotations.NullMarked;
