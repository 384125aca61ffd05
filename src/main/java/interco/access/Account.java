package interco.access;

public record Account(long id, String email, String name, boolean operator) {
    public String signature() {
        return name + " (" + email + ")";
    }
}
