package interco.base;

/** The result of a call that creates or replaces. */
public record Saved<T>(T value, boolean created) {}
