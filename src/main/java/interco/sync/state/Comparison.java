package interco.sync.state;

import interco.base.Json;
import java.time.Instant;

/** How a table and an outside system stood at one time. Missing and extra are said of the outside system. */
@Json.Stored
public record Comparison(Instant checkedAt, long equal, long missing, long extra, long different) {}
