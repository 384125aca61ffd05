package interco.access;

import interco.base.Refusal;
import interco.base.Text;

/** A caller at work in one company. */
public record Actor(Caller caller, Company company, Role role, Intent intent) {
    public Actor(Caller caller, Company company, Role role) {
        this(caller, company, role, Intent.NONE);
    }

    public Actor with(Intent given) {
        return new Actor(caller, company, role, given);
    }

    public int companyId() {
        return company.id();
    }

    public boolean can(Permission needed) {
        return role.covers(needed.role());
    }

    public void require(Permission needed) {
        if (!can(needed)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "This needs the role %s in %s, and yours is %s."
                            .formatted(Text.word(needed.role()), company.name(), Text.word(role)));
        }
    }
}
