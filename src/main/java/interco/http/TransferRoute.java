package interco.http;

import interco.access.Companies;
import interco.base.Refusal;
import interco.broker.CallFailure;
import interco.broker.Channels;
import interco.broker.spi.Network;
import interco.broker.spi.Transfer;
import interco.limit.Activity;
import interco.limit.Received;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Hands HTTP requests to the companies' channels. They prove themselves by a link's secret, not by a token or a session. */
public final class TransferRoute {
    private TransferRoute() {}

    public static Route of(Companies companies, Channels channels) {
        return new Route(
                HandlerType.POST, Channels.PATH + "/{transfer}/{token}/{operation}", Route.Needs.NOTHING, ctx -> {
                    int company = companies.idOf(ctx.pathParam("token")).orElseThrow(TransferRoute::nothing);
                    Activity.callOn(company);
                    Transfer.Channel channel;
                    try {
                        channel = channels.of(company, ctx.pathParam("transfer"));
                    } catch (CallFailure failure) {
                        throw nothing();
                    }
                    Network.Reply reply =
                            channel.receive(ctx.pathParam("operation"), Parameters.headers(ctx), body(ctx));
                    reply.headers().forEach(ctx::header);
                    ctx.status(reply.status()).result(reply.body());
                });
    }

    /** The channel decides how much of it is worth reading. */
    private static InputStream body(Context ctx) throws IOException {
        return new FilterInputStream(ctx.req().getInputStream()) {
            @Override
            public byte[] readNBytes(int most) throws IOException {
                return Received.ofParty(in, most, "gzip".equalsIgnoreCase(ctx.header("Content-Encoding")));
            }
        };
    }

    private static Refusal nothing() {
        return new Refusal(Refusal.Kind.NOT_FOUND, "There is nothing at this address.");
    }
}
