package interco.publish;

import static java.util.Objects.requireNonNull;

import interco.access.Companies;
import interco.access.Company;
import interco.base.Ids;
import interco.base.Json;
import interco.broker.Shape;
import interco.broker.spi.Entry;
import interco.data.log.Change;
import interco.data.log.Merged;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Erasure;
import interco.db.Tx;
import interco.party.Party;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is due to one party from a topic. The one place that decides what a party may see. */
final class DueRecords {
    /** One table: its published fields, the filter for everyone, and the party's own filters, of which one must hold. */
    record Share(Table table, List<Field> fields, Filter filter, List<Filter> own) {
        boolean takes(Values values) {
            for (int i = 0; i < own.size(); i++) {
                if (own.get(i).matches(values)) {
                    return filter.matches(values);
                }
            }
            return false;
        }

        boolean seesChange(Values old, Values now) {
            for (int i = 0; i < fields.size(); i++) {
                if (!old.agreesWith(now, fields.get(i).slot())) {
                    return true;
                }
            }
            return false;
        }

        boolean takes(DataRecord record) {
            return record.offeredAs() != null && takes(record.values());
        }
    }

    private final Topic topic;
    private final Tx tx;
    private final Company company;
    private final String token;
    private final List<String> ownPath;
    private final Map<Long, Share> shares = new LinkedHashMap<>();
    private final String due;
    private @Nullable String shapeDigest;

    private DueRecords(Tx tx, Topic topic, Company company, @Nullable Party party) {
        this.tx = tx;
        this.topic = topic;
        Catalog catalog = Catalog.of(tx);
        this.company = company;
        this.token = company.token();
        ownPath = List.of(token);
        List<Object> digest = new ArrayList<>(List.of(topic.serialization()));
        for (Table table : catalog.inReferenceOrder(
                topic.terms().tables().stream().map(part -> part.table(catalog)).toList())) {
            Terms.Part part = topic.terms().tables().stream()
                    .filter(candidate -> candidate.tableId() == table.id())
                    .findFirst()
                    .orElseThrow();
            List<TreeMap<String, String>> own = party == null || part.partyFilters() == null
                    ? List.of(new TreeMap<>())
                    : part.partyFilters().entrySet().stream()
                            .filter(entry -> Terms.covers(entry.getKey(), party))
                            .map(entry -> new TreeMap<>(entry.getValue()))
                            .sorted(Comparator.comparing(Json::write))
                            .toList();
            List<Field> fields = part.fields(table);
            shares.put(
                    table.id(),
                    new Share(
                            table,
                            fields,
                            Filter.saved(table, part.filter()),
                            own.stream()
                                    .map(filter -> Filter.saved(table, filter))
                                    .toList()));
            digest.add(List.of(
                    table.id(), fields.stream().map(Field::slot).sorted().toList(), new TreeMap<>(part.filter()), own));
        }
        due = Ids.hash(Json.write(digest));
    }

    static Optional<DueRecords> of(Tx tx, Topic topic, Party party) {
        return topic.terms().offeredTo(party)
                ? Optional.of(new DueRecords(tx, topic, Companies.current(tx), party))
                : Optional.empty();
    }

    /** The topic without its parties' own filters: all that any party could get. */
    static DueRecords widest(Tx tx, Topic topic) {
        return new DueRecords(tx, topic, Companies.current(tx), null);
    }

    /** The same topic, for a party that it is offered to. */
    DueRecords narrowedTo(Party party) {
        return new DueRecords(tx, topic, company, party);
    }

    /** Equal for two selections that give the same entries. */
    String due() {
        return due;
    }

    /** Each table after those that it refers to. */
    List<Share> shares() {
        return List.copyOf(shares.values());
    }

    @Nullable
    Share share(long tableId) {
        return shares.get(tableId);
    }

    Shape shape() {
        Map<String, Shape.Governed> governed = new TreeMap<>();
        shares.values()
                .forEach(share -> governed.put(
                        share.table.code(),
                        topic.terms().part(share.table).governed(share.table, id -> Party.byId(tx, id))));
        governed.values().removeIf(terms -> terms.localEdits().isEmpty());
        return new Shape(
                topic.name(),
                topic.serialization(),
                topic.terms().tableIds().stream()
                        .map(id -> requireNonNull(shares.get(id)))
                        .map(share -> Shape.of(
                                share.table,
                                share.fields,
                                code -> shares.values().stream()
                                        .anyMatch(other -> other.table.code().equals(code))))
                        .toList(),
                governed);
    }

    String shapeDigest() {
        String digest = shapeDigest;
        if (digest == null) {
            digest = Ids.hash(Json.write(shape()));
            shapeDigest = digest;
        }
        return digest;
    }

    List<Entry> offers(Share share, List<DataRecord> records) {
        return records.stream()
                .filter(share::takes)
                .map(record -> offer(
                        share, requireNonNull(record.offeredAs()), record.path(), record.changedAt(), record.values()))
                .toList();
    }

    /** What the party would be told of a revision, if it has the record. */
    Optional<Entry> entry(Revision revision) {
        Share share = shares.get(revision.table().id());
        DataRecord before = revision.before();
        if (share == null || before == null || !share.takes(before)) {
            return Optional.empty();
        }
        UUID id = requireNonNull(before.offeredAs());
        Provenance from = revision.provenance();
        return Optional.of(
                revision.isActive()
                                && from != null
                                && from.source() != null
                                && from.origin().equals(id)
                                && share.takes(revision.values())
                        ? offer(share, id, from.path(), revision.changedAt(), revision.values())
                        : new Entry(
                                share.table.code(),
                                id,
                                ownPath,
                                Instant.ofEpochMilli(revision.changedAt()),
                                null,
                                false,
                                false));
    }

    /** What the party must be told of a run of changes. Entering its filter is an offer, and leaving it a withdrawal. */
    List<Entry> entries(Collection<Span> spans) {

        List<Entry> entries = new ArrayList<>(spans.size());
        for (Span span : spans) {
            tell(span, entries);
        }
        return entries.stream().allMatch(entry -> entry.values() != null) ? entries : oneForEach(entries);
    }

    private void tell(Span span, List<Entry> entries) {
        Share share = requireNonNull(shares.get(span.tableId()));
        Change last = span.last();
        Values old = span.first().oldValues();
        UUID had = share.takes(old) ? span.first().wasOfferedAs() : null;
        UUID gets = share.takes(last.values()) ? last.offeredAs() : null;
        if (had != null && !had.equals(gets)) {
            entries.add(new Entry(
                    share.table.code(),
                    had,
                    ownPath,
                    Instant.ofEpochMilli(last.changedAt()),
                    null,
                    last.cancelled(),
                    false,
                    last.mergedInto()));
        }
        if (gets != null && (!gets.equals(had) || span.rerouted() || share.seesChange(old, last.values()))) {
            entries.add(offer(share, gets, last.path(), last.changedAt(), last.values()));
        }
    }

    /** An origin that has moved from one record to another is offered, and not withdrawn. */
    private static List<Entry> oneForEach(List<Entry> entries) {
        Map<List<Object>, Entry> byOrigin = new LinkedHashMap<>();
        entries.forEach(entry -> byOrigin.merge(
                List.of(entry.table(), entry.id()), entry, (one, other) -> other.values() == null ? one : other));
        return List.copyOf(byOrigin.values());
    }

    private Entry offer(Share share, UUID id, String path, long changedAt, Values values) {
        return new Entry(
                share.table.code(),
                id,
                path.isEmpty() ? ownPath : List.of((path + " " + token).split(" ")),
                Instant.ofEpochMilli(changedAt),
                new PublishedValues(share.fields, values),
                false,
                false);
    }

    /** As for erasures, every subscriber is told. */
    List<Entry> merges() {
        return shares.values().stream()
                .flatMap(share -> Merged.in(tx, share.table).stream()
                        .map(merged -> new Entry(
                                share.table.code(),
                                merged.loser(),
                                ownPath,
                                tx.now(),
                                null,
                                false,
                                false,
                                merged.winner())))
                .toList();
    }

    /** Every subscriber is told, whatever its filter: who has had the record is no longer known, and its id says nothing of it. */
    List<Entry> erasures(Tx tx, Predicate<Erasure> which) {
        return Erasure.ofTables(tx, shares.keySet()).stream()
                .filter(which)
                .flatMap(erasure -> erasure.goneOrigins(tx).stream()
                        .map(origin -> new Entry(
                                requireNonNull(shares.get(erasure.tableId()))
                                        .table
                                        .code(),
                                origin,
                                ownPath,
                                erasure.at(),
                                null,
                                erasure.atOrigin(),
                                true)))
                .toList();
    }
}
