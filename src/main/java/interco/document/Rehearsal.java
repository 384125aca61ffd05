package interco.document;

import interco.base.Refusal;
import interco.base.Text;
import interco.db.Tx;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Where a document would go now. It is not stored. */
public final class Rehearsal {
    private Rehearsal() {}

    public static Routing of(Tx tx, String from, Submission document) {
        Point sender = Point.find(tx, from)
                .orElseThrow(
                        () -> Refusal.invalid("from", "There is no connection point %s.".formatted(Text.quote(from))));
        if (!sender.sends().contains(document.name())) {
            throw sender.undeclared(document.name());
        }
        Routing routing = new Router(tx, Point.all(tx))
                .route(
                        sender,
                        sender.isNetwork()
                                ? new Submission(
                                        document.messageId(),
                                        document.name(),
                                        Point.DEFAULT_ADDRESS,
                                        document.inReplyTo(),
                                        document.body(),
                                        null)
                                : document);
        Map<Long, String> obstacles = new LinkedHashMap<>(routing.refusals());
        for (Point receiver : routing.receivers()) {
            Optional.ofNullable(routing.translations().get(receiver.id()))
                    .map(all -> document.body().translated(tx, all).obstacle())
                    .ifPresent(obstacle -> obstacles.putIfAbsent(
                            receiver.id(), "It would be held for %s. %s".formatted(receiver.name(), obstacle)));
        }
        return routing.to(routing.receivers(), obstacles);
    }
}
