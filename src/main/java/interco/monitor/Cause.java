package interco.monitor;

/** Why something needs a person, the worst first. */
public enum Cause {
    STOPPED("Data has stopped flowing"),
    BRAKE("A brake has stopped a mass change"),
    MISSED("A dated change could not be made"),
    ERASED_HERE("Copies of erased records are still here"),
    FAILING("Outside systems are not getting what is sent"),
    DOCUMENTS("Documents have not arrived"),
    HELD("Records are held"),
    DISAGREEMENT("Companies do not agree"),
    APPROVAL("Changes wait for approval"),
    ERASED_ELSEWHERE("Others still have erased records"),
    RESHAPED("Publishers have changed their tables"),
    LIMIT("The server's limits were met");

    private final String label;

    Cause(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean isUrgent() {
        return compareTo(ERASED_HERE) <= 0;
    }
}
