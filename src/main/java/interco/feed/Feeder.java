package interco.feed;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import interco.document.DocumentDelivery;
import interco.document.FeedDeliveries;
import interco.document.Point;
import interco.intake.apply.Intake;
import interco.work.Next;
import interco.work.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The worker that reads a connection point's documents into its tables, in the order in which they came. */
public final class Feeder {
    private static final int AT_ONCE = 200;

    private record Load(Point point, List<TableFeed> feeds, List<DocumentDelivery.Waiting> documents) {}

    /** A document's records for each feed that takes it, or why it has none. */
    private record Reading(
            DocumentDelivery.Waiting document,
            Map<TableFeed, List<Noun>> nouns,
            @Nullable String flaw) {}

    private final Database database;
    private final Writer writer;
    private final Intake intake;

    public Feeder(Database database, Writer writer, Intake intake) {
        this.database = database;
        this.writer = writer;
        this.intake = intake;
    }

    public void register(Workers workers) {
        workers.handle(Point.FEED_KIND, this::step);
    }

    /** The documents are read before the company's turn to write is taken. If anything has changed by then, the step starts again. */
    private Next step(int company, long id) {
        Load load = database.in(
                        company,
                        tx -> Point.byId(tx, id)
                                .map(point -> new Load(
                                        point, TableFeed.of(tx, point), DocumentDelivery.forFeeds(tx, point, AT_ONCE))))
                .orElse(null);
        if (load == null || load.documents.isEmpty()) {
            return Next.DONE;
        }
        List<Reading> readings = load.documents.stream()
                .map(document -> read(load.feeds, document))
                .toList();
        writer.run(company, writing -> {
            Tx tx = writing.tx();
            if (Point.byId(tx, id)
                            .filter(point -> TableFeed.of(tx, point).equals(load.feeds))
                            .isPresent()
                    && FeedDeliveries.areForFeeds(tx, load.point, load.documents)) {
                apply(writing, load, readings);
            }
        });
        return Next.AGAIN;
    }

    private static Reading read(List<TableFeed> feeds, DocumentDelivery.Waiting document) {
        Map<TableFeed, List<Noun>> nouns = new LinkedHashMap<>();
        String flaw = "The feed has been removed.";
        for (TableFeed feed : feeds) {
            try {
                if (document.name().equals(feed.spec().document())) {
                    nouns.put(
                            feed, NounReader.read(feed.spec(), feed.table(), document.body(), document.contentType()));
                }
            } catch (Refusal refusal) {
                flaw = refusal.detail();
                if (refusal.kind() == Refusal.Kind.TOO_LARGE) {
                    return new Reading(document, Map.of(), flaw);
                }
            }
        }
        // One feed may be for parts that not every document has.
        return new Reading(document, nouns, nouns.isEmpty() ? flaw : null);
    }

    private void apply(Writing writing, Load load, List<Reading> readings) {
        Map<UUID, List<String>> outcomes = new HashMap<>();
        for (TableFeed feed : load.feeds) {
            Map<DocumentDelivery.Waiting, List<Noun>> its = new LinkedHashMap<>();
            readings.stream()
                    .filter(reading -> reading.nouns.containsKey(feed))
                    .forEach(reading -> its.put(reading.document, reading.nouns.get(feed)));
            new FeedOffers(writing, intake, feed)
                    .offer(its)
                    .forEach((document, words) -> outcomes.computeIfAbsent(document, unseen -> new ArrayList<>())
                            .add(words));
            writing.endChangeSet();
        }
        for (Reading reading : readings) {
            UUID id = reading.document.documentId();
            if (reading.flaw != null) {
                DocumentDelivery.fail(
                        writing.tx(),
                        load.point,
                        List.of(id),
                        "The feed of %s can't read it. %s".formatted(load.point.name(), reading.flaw));
            } else {
                DocumentDelivery.complete(
                        writing.tx(), load.point, List.of(id), String.join(" ", requireNonNull(outcomes.get(id))));
            }
        }
    }
}
