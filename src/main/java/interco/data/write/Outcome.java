package interco.data.write;

import org.jspecify.annotations.Nullable;

/** What an act of writing did. Its change set is null where it changed nothing. */
public record Outcome(@Nullable String changeSet, long created, long updated, long unchanged, long deleted) {}
