package interco.access;

/** A tenant. Its token stands for it in the path of a record that travels. */
public record Company(int id, String code, String name, String token) {}
