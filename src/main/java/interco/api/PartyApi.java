package interco.api;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.base.Slice;
import interco.broker.Protocol;
import interco.broker.spi.TableShape;
import interco.db.Tx;
import interco.http.Parameters;
import interco.party.Invitations;
import interco.party.LinkMaintenance;
import interco.party.Parties;
import interco.party.Party;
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

    private final LinkMaintenance maintenance;

    public PartyApi(Parties parties, Invitations invitations, LinkMaintenance maintenance) {
        super("/parties", "party", Party.Spec.class, Permission.LINK_PARTIES);
        this.maintenance = maintenance;
        this.parties = parties;
        this.invitations = invitations;
    }

    @Override
    public void register(Api api) {
        Api.Routes linking = api.needing(Permission.LINK_PARTIES);
        super.register(api);
        linking.act(
                "/parties/{party}/unlink",
                HttpStatus.NO_CONTENT,
                call -> parties.unlink(call.actor(), call.path("party")));
        api.needing(Permission.OPERATE)
                .post("/parties/{party}/test", call -> maintenance.test(call.actor(), call.path("party")));
        linking.post(
                "/parties/{party}/secret",
                call -> maintenance.rotate(
                        call.actor(), call.path("party"), Parameters.flag(call.ctx(), "endOverlap")));
        api.get("/parties/{party}/topics", call -> names(call, Protocol.FIND_TOPICS));
        api.get("/parties/{party}/parties", call -> names(call, Protocol.FIND_PARTIES));
        api.get(
                "/parties/{party}/topics/{topic}/tables",
                call -> call.page()
                        .of(
                                parties.ask(
                                                call.actor(),
                                                call.path("party"),
                                                Protocol.GET_TOPIC_TABLES,
                                                new Protocol.TopicName(call.path("topic")))
                                        .tables(),
                                TableShape::code));
        linking.get(
                "/invitations",
                call -> call.page()
                        .of(call.read(Invitations::list), open -> open.id().toString()));
        linking.post(
                "/invitations",
                call -> call.reply(
                        HttpStatus.CREATED, invitations.issue(call.actor(), call.body(Invitations.Spec.class))));
        linking.delete("/invitations/{id}", call -> invitations.withdraw(call.actor(), call.path("id")));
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
