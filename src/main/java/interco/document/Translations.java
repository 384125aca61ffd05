package interco.document;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import interco.base.Json;
import interco.base.Text;
import interco.data.rule.ValueIndexes;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activity;
import interco.translate.Translated;
import interco.translate.Translation;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.Query;

/** What is kept of documents' translations, and the worker that lets held documents go on. */
public final class Translations {
    static final Job JOB = new Job("translate-held", 0);

    private static final int MOST_TRACED = 100;
    private static final int AT_ONCE = 1000;
    private static final int RETRIED_AT_ONCE = 100;
    private static final int BYTES_AT_ONCE = 1024 * 1024;

    /** A code as one receiver has got it. */
    public record Line(String path, String before, String after) {}

    private record Waiting(long number, String awaited) {}

    private final Database database;

    public Translations(Database database) {
        this.database = database;
    }

    public void register(Workers workers) {
        workers.handle(
                JOB.kind(), (company, unused) -> database.in(company, Translations::step) ? Next.AGAIN : Next.DONE);
    }

    /** Has the tables kept and indexed that flows translate through, and has all that is held tried again. It takes the company's turn to write. */
    static void follow(Tx tx, List<Flow> flows) {
        Catalog catalog = Catalog.of(tx);
        List<Translation> all =
                flows.stream().flatMap(flow -> flow.translations().stream()).toList();
        TableUse.declare(
                tx,
                "flows",
                0,
                all.stream()
                        .map(Translation::table)
                        .distinct()
                        .map(table -> use(catalog.get(requireNonNull(table)), flows))
                        .toList());
        ValueIndexes.of(tx)
                .keepForCodes(
                        all.stream().flatMap(one -> one.index(catalog).stream()).collect(toSet()));
        JOB.watch(
                tx,
                all.stream()
                        .map(one -> one.through(catalog).signal())
                        .distinct()
                        .toList());
        JOB.request(tx);
    }

    private static TableUse use(Table table, List<Flow> flows) {
        Set<String> users = new LinkedHashSet<>();
        Set<Integer> slots = new TreeSet<>();
        flows.forEach(flow -> flow.translations().stream()
                .filter(one -> table.code().equals(one.table()))
                .forEach(one -> {
                    users.add("the flow " + flow.name());
                    one.fieldsIn(table).forEach(field -> slots.add(field.slot()));
                }));
        return new TableUse(table.id(), Text.some(List.copyOf(users)), List.copyOf(slots), false, null);
    }

    /** Returns the steps for the trace. */
    static List<Document.Step> keep(Tx tx, UUID document, Point receiver, Translated translated) {
        tx.update("""
                insert into document_translation (company_id, document_id, point_id, body, codes) values (:company, :document, :point, :body, cast(:codes as jsonb))
                on conflict (company_id, document_id, point_id) do update set body = excluded.body, codes = excluded.codes""")
                .bind("document", document)
                .bind("point", receiver.id())
                .bind("body", translated.body())
                .bind(
                        "codes",
                        Json.write(translated.codes().stream()
                                .map(code -> new Line(
                                        code.by().path(),
                                        code.before(),
                                        code.after().get(0)))
                                .toList()))
                .execute();
        List<Document.Step> steps = new ArrayList<>();
        translated.codes().stream()
                .collect(Collectors.groupingBy(Translated.Code::by, LinkedHashMap::new, Collectors.toList()))
                .forEach((by, codes) -> steps.add(new Document.Step(
                        tx.now(),
                        "Translated for %s, %s: %s%s."
                                .formatted(
                                        receiver.name(),
                                        by.words(Catalog.of(tx)),
                                        codes.stream()
                                                .limit(MOST_TRACED)
                                                .map(code -> Text.quote(code.before()) + " → "
                                                        + Text.quote(
                                                                code.after().get(0)))
                                                .collect(joining(", ")),
                                        codes.size() > MOST_TRACED
                                                ? " and %s more".formatted(Text.number(codes.size() - MOST_TRACED))
                                                : ""),
                        false)));
        return steps.isEmpty()
                ? List.of(new Document.Step(
                        tx.now(),
                        "The flow's paths find no code in it, so %s gets it as it is.".formatted(receiver.name()),
                        true))
                : steps;
    }

    /** The body that a receiver gets: the translated one, if there is one. */
    public static byte[] bodyFor(Tx tx, Document document, DocumentDelivery delivery) {
        return delivery.translatedSize() == null
                ? document.body(tx)
                : column(tx, delivery, "body").mapTo(byte[].class).one();
    }

    public static List<Line> linesOf(Tx tx, DocumentDelivery delivery) {
        return delivery.translatedSize() == null
                ? List.of()
                : List.of(Json.read(
                        column(tx, delivery, "codes").mapTo(String.class).one(), Line[].class));
    }

    private static Query column(Tx tx, DocumentDelivery delivery, String column) {
        Activity.unpacks(Document.COPIES * requireNonNull(delivery.translatedSize()));
        return tx.query(
                        "select " + column
                                + " from document_translation where company_id = :company and document_id = :document and point_id = :point")
                .bind("document", delivery.documentId())
                .bind("point", delivery.pointId());
    }

    /** Tells whether there may be more to do. What was held under other flows than today's is always worth another try. */
    private static boolean step(Tx tx) {
        Dispatch dispatch = new Dispatch(tx);
        String flows = dispatch.flowsTag();
        // The oldest first, so that those which waited for one code keep their order.
        List<UUID> next = tx.query("""
            select id from (
                select d.id, d.number, sum(d.size) over (order by d.number) - d.size as before
                from (select distinct document_id from document_delivery where company_id = :company and state = 'held' and (again or flows_tag <> :flows)) w,
                     lateral (select id, number, size from document where company_id = :company and id = w.document_id limit 1) d) due
            where before < :bytes order by number limit :limit""")
                .bind("flows", flows)
                .bind("bytes", BYTES_AT_ONCE)
                .bind("limit", RETRIED_AT_ONCE)
                .mapTo(UUID.class)
                .list();
        Document.lock(tx, next).stream()
                .sorted(Comparator.comparing(Document::number))
                .forEach(dispatch::retry);
        return !next.isEmpty() || wake(tx, flows);
    }

    /** Looks up only the codes that are waited for, and reads no body. Tells whether any document is worth another try. */
    private static boolean wake(Tx tx, String flows) {
        int woken = 0;
        for (List<Waiting> page = waiting(tx, flows, 0);
                !page.isEmpty();
                page = waiting(tx, flows, page.get(page.size() - 1).number)) {
            Map<Long, List<Translated.Code>> awaited = page.stream()
                    .collect(Collectors.toMap(
                            Waiting::number, one -> List.of(Json.read(one.awaited, Translated.Code[].class))));
            Set<Translated.Code> outdated = Translated.outdated(
                    tx, awaited.values().stream().flatMap(List::stream).toList());
            awaited.values().removeIf(codes -> codes.stream().noneMatch(outdated::contains));
            woken += tx.update(
                            "update document_delivery set again = true where company_id = :company and state = 'held' and number = any (:numbers)")
                    .bindArray("numbers", Long.class, awaited.keySet())
                    .execute();
        }
        return woken > 0;
    }

    private static List<Waiting> waiting(Tx tx, String flows, long after) {
        return tx.query(
                        "select number, awaited from document_delivery where company_id = :company and state = 'held' and number > :after and flows_tag = :flows order by number limit :limit")
                .bind("flows", flows)
                .bind("after", after)
                .bind("limit", AT_ONCE)
                .mapTo(Waiting.class)
                .list();
    }
}
