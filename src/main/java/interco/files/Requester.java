package interco.files;

import static java.util.Objects.requireNonNullElse;

import interco.access.Account;
import interco.access.Actor;
import interco.access.Caller;
import interco.access.Intent;
import interco.access.Permission;
import interco.access.Role;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import org.jspecify.annotations.Nullable;

/** Who asked for an import, in a form that outlasts the request. With neither account nor token, it is the operator's token. */
@Json.Stored
record Requester(int company, Role role, @Nullable Account account, Caller.@Nullable Token token, Intent intent) {
    Requester {
        intent = requireNonNullElse(intent, Intent.NONE);
    }

    static Requester of(Actor actor) {
        return new Requester(
                actor.companyId(),
                actor.role(),
                actor.caller() instanceof Caller.Person person ? person.account() : null,
                actor.caller() instanceof Caller.Token token ? token : null,
                actor.intent());
    }

    Caller caller() {
        return account != null ? new Caller.Person(account) : token != null ? token : new Caller.OperatorToken();
    }

    void mayCarryOut(Plan plan) {
        for (SheetPlan sheet : plan.sheets()) {
            if (sheet.isNew() && !role.covers(Permission.DESIGN_TABLES.role())) {
                throw new Refusal(
                        Refusal.Kind.FORBIDDEN,
                        "There is no table %s yet. Creating one needs the role admin, and yours is %s."
                                .formatted(Text.quote(sheet.table().code()), Text.word(role)));
            }
        }
    }
}
