package interco.limit;

/** What an activity can run into. */
public enum Limit {
    MEMORY("memory"),
    CONNECTIONS("database connections"),
    REQUESTS("room for requests"),
    TIME("time for one search");

    private final String label;

    Limit(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
