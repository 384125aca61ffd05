package interco.api.agreement;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.access.Permission;
import interco.agreement.check.Matrix;
import interco.agreement.check.Result;
import interco.agreement.closing.Closing;
import interco.agreement.closing.Closings;
import interco.agreement.closing.Explanations;
import interco.api.Api;
import interco.api.ApiCall;
import interco.base.Expected;
import interco.data.table.Table;
import interco.db.Tx;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Closings. */
public final class ClosingApi {
    private record SignOff(@Nullable String comment) {}

    private record Erased(@Nullable String table, @Nullable List<String> key) {}

    private enum State {
        OPEN,
        SIGNED_OFF
    }

    /** A list leaves out the items. */
    private record ClosingJson(
            String code,
            String name,
            State state,
            Instant frozenAt,
            String author,
            @Nullable Instant since,
            Instant until,
            List<String> outside,
            @Nullable Instant signedAt,
            @Nullable String signer,
            @Nullable String comment,
            long agrees,
            long differs,
            long unknown,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<CellJson> items) {}

    private final Closings closings;

    public ClosingApi(Closings closings) {
        this.closings = closings;
    }

    public void register(Api api) {
        Api.Routes operating = api.needing(Permission.OPERATE);
        api.get(
                "/closings",
                call -> call.read(
                        tx -> call.page().of(Closing.all(tx), Closing::code).map(closing -> json(tx, closing, false))));
        api.get("/closings/{code}", ClosingApi::read);
        operating.add(HandlerType.PUT, "/closings/{code}", call -> {
            boolean created = closings.put(
                            call.actor(), call.path("code"), call.body(Closing.Spec.class), call.expected())
                    .created();
            return call.reply(created ? HttpStatus.CREATED : HttpStatus.OK, read(call));
        });
        operating.delete("/closings/{code}", call -> closings.delete(call.actor(), call.path("code"), call.expected()));
        api.get("/closings/{code}/workbook", call -> call.send(closings.workbook(call.actor(), call.path("code"))));
        api.get(
                "/closings/{code}/{party}/{topic}/{table}/records",
                call -> call.read(tx -> {
                    Closing closing = Closing.get(tx, call.path("code"));
                    Closing.Part part = closing.part(tx, call.path("party"), call.path("topic"), call.path("table"));
                    Explanations explanations = closing.explanations(tx);
                    return CellJson.records(call, closing.findings(tx, part), id -> explanations.of(part, id));
                }));
        operating.post("/closings/{code}/explanations", call -> {
            closings.explain(call.actor(), call.path("code"), call.body(Closings.Remark.class));
            return read(call);
        });
        api.needing(Permission.ERASE).act("/closing-erasures", HttpStatus.NO_CONTENT, call -> {
            Erased erased = call.body(Erased.class);
            closings.erase(
                    call.actor(), erased.table, Table.showKey(Table.key(requireNonNullElse(erased.key, List.of()))));
        });
        api.needing(Permission.APPROVE).post("/closings/{code}/sign-off", call -> {
            closings.signOff(
                    call.actor(),
                    call.path("code"),
                    call.hasBody() ? call.body(SignOff.class).comment : null,
                    call.expected());
            return read(call);
        });
    }

    private static ClosingJson read(ApiCall call) {
        return call.read(tx -> {
            Closing closing = Closing.get(tx, call.path("code"));
            call.ctx().header("ETag", Expected.tagOf(closing.content(tx)));
            return json(tx, closing, true);
        });
    }

    private static ClosingJson json(Tx tx, Closing closing, boolean whole) {
        List<Closing.Part> parts = closing.parts(tx);
        Matrix matrix = Closing.matrixOf(parts);
        Explanations explanations = closing.explanations(tx);
        return new ClosingJson(
                closing.code(),
                closing.name(),
                closing.isSignedOff() ? State.SIGNED_OFF : State.OPEN,
                closing.frozenAt(),
                closing.author(),
                closing.since(),
                closing.until(),
                closing.outside(),
                closing.signedAt(),
                closing.signer(),
                closing.comment(),
                matrix.count(Result.State.AGREES),
                matrix.count(Result.State.DIFFERS),
                matrix.count(Result.State.UNKNOWN),
                whole
                        ? parts.stream()
                                .filter(part -> part.cell().result().takesTable())
                                .map(part -> CellJson.of(part.cell(), explanations.of(part)))
                                .toList()
                        : null);
    }
}
