package interco.publish;

import static java.util.stream.Collectors.toSet;

import interco.data.log.Change;
import interco.data.proposal.ProposedChanges;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Tx;
import interco.party.Party;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who gets what of a company's records, for those who must know that before it is sent. */
public final class Recipients {
    private Recipients() {}

    /** The names of the subscribers that would see some of these changes, beyond those that are known to. */
    public static List<String> of(Tx tx, List<ProposedChanges.Line> lines, Set<String> known) {
        Map<Long, Party> others = Party.all(tx).stream()
                .filter(party -> !known.contains(party.name()))
                .collect(Collectors.toMap(Party::id, party -> party));
        return Topic.all(tx).stream()
                .flatMap(topic -> Register.rows(tx, topic.id()).stream()
                        .flatMap(row -> Stream.ofNullable(others.get(row.partyId())))
                        .filter(party -> DueRecords.of(tx, topic, party)
                                .filter(due -> lines.stream().anyMatch(line -> sees(due, line)))
                                .isPresent()))
                .map(Party::name)
                .distinct()
                .sorted()
                .toList();
    }

    private static boolean sees(DueRecords due, ProposedChanges.Line line) {
        DueRecords.Share share = due.share(line.table().id());
        Change change = line.change();
        if (share == null) {
            return false;
        }
        boolean had = share.takes(change.oldValues());
        boolean gets = share.takes(change.values());
        return change.event() == Change.Event.UPDATED
                ? had != gets || (gets && share.seesChange(change.oldValues(), change.values()))
                : gets;
    }

    /** One table as a topic offers it to a party: its published fields, those that the party maintains, and its records by the party's ids for them. */
    public record Offered(
            Table table, List<Field> fields, Set<Integer> maintained, Function<UUID, Optional<DataRecord>> records) {}

    public static Optional<Offered> offered(Tx tx, Party party, String topicCode, String tableCode) {
        return Topic.find(tx, topicCode)
                .flatMap(topic -> DueRecords.of(tx, topic, party)
                        .flatMap(due -> due.shares().stream()
                                .filter(share -> share.table().code().equals(tableCode))
                                .findFirst())
                        .map(share -> new Offered(
                                share.table(),
                                share.fields(),
                                topic.terms().part(share.table()).maintainers().entrySet().stream()
                                        .filter(named -> named.getValue() == party.id())
                                        .map(Map.Entry::getKey)
                                        .collect(toSet()),
                                id -> Stream.of(
                                                Records.byIds(tx, share.table(), List.of(id)),
                                                Records.byOrigins(tx, share.table(), List.of(id)))
                                        .flatMap(found -> found.values().stream())
                                        .filter(record -> id.equals(record.offeredAs()) && share.takes(record))
                                        .findFirst())));
    }
}
