package interco.files.spelling;

/** The order of a date written in numbers. One that starts with four digits, or names its month, needs none. */
public enum DateOrder {
    DAY_FIRST("31/12/2026"),
    MONTH_FIRST("12/31/2026"),
    YEAR_FIRST("26/12/31");

    private final String example;

    DateOrder(String example) {
        this.example = example;
    }

    public String example() {
        return example;
    }
}
