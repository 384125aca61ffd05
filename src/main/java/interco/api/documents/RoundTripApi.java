package interco.api.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.access.Permission;
import interco.api.Api;
import interco.base.Expected;
import interco.setup.RoundTrips;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order's round trip in one call. */
public final class RoundTripApi {
    private record Part(
            String company,
            String application,
            String network,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String token) {}

    private record Reply(List<Part> companies, @Nullable String codeForParty) {}

    private final RoundTrips roundTrips;

    public RoundTripApi(RoundTrips roundTrips) {
        this.roundTrips = roundTrips;
    }

    public void register(Api api) {
        api.needing(Permission.CONNECT_SYSTEMS).post("/round-trips", call -> {
            RoundTrips.Spec spec = call.body(RoundTrips.Spec.class);
            RoundTrips.Done done = roundTrips.setUp(call.actor(), spec, Expected.ANY);
            return new Reply(
                    done.plan().parts().stream()
                            .map(part -> new Part(
                                    part.company().code(),
                                    part.application().code(),
                                    part.network().code(),
                                    done.tokens().get(part.company().code())))
                            .toList(),
                    done.plan().theirs() == null
                            ? RoundTrips.codeForParty(call.actor().company(), spec)
                            : null);
        });
    }
}
