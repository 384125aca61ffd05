package interco.access;

/** What someone may do in a company, each with the least role that may. Operations check these themselves. */
public enum Permission {
    READ(Role.VIEWER),

    EDIT_RECORDS(Role.EDITOR),
    IMPORT(Role.EDITOR),
    /** Of changes to records. A proposal of set-up takes the permission for that set-up too. */
    APPROVE(Role.EDITOR),
    DECIDE_HELD(Role.EDITOR),
    HANDLE_DOCUMENTS(Role.EDITOR),
    /** Running what is set up: pulling, comparing, testing, replaying and sending again. */
    OPERATE(Role.EDITOR),

    ERASE(Role.ADMIN),
    DESIGN_TABLES(Role.ADMIN),
    LINK_PARTIES(Role.ADMIN),
    PUBLISH(Role.ADMIN),
    SUBSCRIBE(Role.ADMIN),
    /** Connectors, syncs, sources, endpoints, connection points, flows and plug-ins, with their secrets. */
    CONNECT_SYSTEMS(Role.ADMIN),
    /** Members, invitations and API tokens. */
    GRANT_ACCESS(Role.ADMIN),
    READ_AUDIT(Role.ADMIN),
    /** Its name, and its set-up as a whole. */
    SET_UP_COMPANY(Role.ADMIN);

    private final Role role;

    Permission(Role role) {
        this.role = role;
    }

    public Role role() {
        return role;
    }
}
