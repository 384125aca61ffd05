package interco.api;

import interco.access.Role;
import interco.base.Expected;
import interco.base.Saved;
import interco.base.Slice;
import interco.broker.Protocol;
import interco.broker.spi.TableShape;
import interco.db.Tx;
import interco.http.Parameters;
import interco.party.Invitations;
import interco.party.Parties;
import interco.party.Party;
import interco.party.LinkMaintenance;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parties, what they offer, and invitations. */
public final class PartyApi extends SetupRoutes<Party, Party.Spec> {
    private record Link(
            String name,
            String transfer,
            boolean linked,
            @Nullable String address,
            @Nullable Instant lastContact,
            boolean failing,
            @Nullable String lastError) {}

    private final Parties parties;
    private final Invitations invitations;

    private final LinkMaintenance upkeep;

    public PartyApi(Parties parties, Invitations invitations, LinkMaintenance upkeep) {
        super("/parties", "party", Party.Spec.class);
        this.upkeep = upkeep;
        this.parties = parties;
        this.invitations = invitations;
    }

    @Override
    public void register(Api api) {
        super.register(api);
        api.act(
                "/parties/{party}/unlink",
                Role.ADMIN,
                HttpStatus.NO_CONTENT,
                call -> parties.unlink(call.actor(), call.path("party")));
        api.post("/parties/{party}/test", Role.EDITOR, call -> upkeep.test(call.actor(), call.path("party")));
        api.post(
                "/parties/{party}/secret",
                Role.ADMIN,
                call -> upkeep.rotate(call.actor(), call.path("party"), Parameters.flag(call.ctx(), "endOverlap")));
        api.get("/parties/{party}/topics", Role.VIEWER, call -> names(call, Protocol.FIND_TOPICS));
        api.get("/parties/{party}/parties", Role.VIEWER, call -> names(call, Protocol.FIND_PARTIES));
        api.get(
                "/parties/{party}/topics/{topic}/tables",
                Role.VIEWER,
                call -> call.page()
                        .of(
                                parties.ask(
                                                call.actor(),
                                                call.path("party"),
                                                Protocol.GET_TOPIC_TABLES,
                                                new Protocol.TopicName(call.path("topic")))
                                        .tables(),
                                TableShape::code));
        api.get(
                "/invitations",
                Role.ADMIN,
                call -> call.page()
                        .of(call.read(Invitations::list), open -> open.id().toString()));
        api.post(
                "/invitations",
                Role.ADMIN,
                call -> call.reply(
                        HttpStatus.CREATED, invitations.issue(call.actor(), call.body(Invitations.Spec.class))));
        api.delete("/invitations/{id}", Role.ADMIN, call -> invitations.withdraw(call.actor(), call.path("id")));
    }

    private Slice<Protocol.Name> names(ApiCall call, Protocol.Operation<Protocol.Nothing, Protocol.Names> operation) {
        return call.page()
                .of(
                        parties.ask(call.actor(), call.path("party"), operation, new Protocol.Nothing())
                                .items(),
                        Protocol.Name::code);
    }

    @Override
    List<Party> all(Tx tx) {
        return Party.all(tx);
    }

    @Override
    Party get(Tx tx, String code) {
        return Party.get(tx, code);
    }

    @Override
    String code(Party party) {
        return party.code();
    }

    @Override
    Party.Spec spec(Tx tx, Party party) {
        return party.spec();
    }

    @Override
    Object readOnly(Tx tx, Party party) {
        return new Link(
                party.name(),
                party.transfer(),
                party.linked(),
                party.isRemote() && party.canBeCalled() ? party.address() : null,
                party.contactAt(),
                party.failing(),
                party.problem());
    }

    @Override
    Saved<Party> put(ApiCall call, String code, Party.Spec spec, Expected expected) {
        return parties.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        parties.delete(call.actor(), code, call.expected());
    }
}
