package interco.agreement.compare;

import static java.util.stream.Collectors.toSet;

import interco.base.Refusal;
import interco.broker.AgreementCalls;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.data.log.ChangeLog;
import interco.data.record.DataRecord;
import interco.data.record.OriginRange;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activity;
import interco.party.Calls;
import interco.party.Party;
import interco.publish.DueTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A publisher's side of comparing one table with one subscriber's copy. It takes no lock, and no call is made in a transaction. */
public final class TableComparison {
    /** Of each kind. */
    public static final int MOST_LISTED = 1000;

    /** A change that a subscriber has not taken after so long is not simply on its way. */
    public static final Duration FLIGHT = Duration.ofMinutes(15);

    private static final int RANGES_PER_CALL = 20;
    private static final int RECORDS_IN_SMALL_RANGE = 32;

    public record Subject(Party party, String topic, Table table, AgreementCalls.Pace pace) {}

    private record Reading(String serialization, long head, List<Entry> entries) {}

    private final Database database;
    private final Broker broker;
    private final Calls calls;
    private final Subject subject;
    private final Survey survey;
    private final Map<AgreementCalls.Standing, Long> counts = new EnumMap<>(AgreementCalls.Standing.class);
    private final List<Finding> findings = new ArrayList<>();
    private final Map<AgreementCalls.Standing, Integer> listed = new EnumMap<>(AgreementCalls.Standing.class);
    private long equal;
    private long inFlight;

    public TableComparison(Database database, Broker broker, Calls calls, Subject subject, Survey survey) {
        this.database = database;
        this.broker = broker;
        this.calls = calls;
        this.subject = subject;
        this.survey = survey;
    }

    public Counts run() {
        List<AgreementCalls.IdRange> ranges = survey.ranges();
        for (int start = 0; start < ranges.size(); start += RANGES_PER_CALL) {
            Activity.progress("went through %d%%".formatted(100 * start / ranges.size()));
            ask(ranges.subList(start, Math.min(ranges.size(), start + RANGES_PER_CALL)), "", null, survey.head())
                    .forEach(this::lookCloser);
        }
        ToLongFunction<AgreementCalls.Standing> count = standing -> counts.getOrDefault(standing, 0L);
        return new Counts(
                equal,
                count.applyAsLong(AgreementCalls.Standing.MISSING),
                count.applyAsLong(AgreementCalls.Standing.EXTRA),
                count.applyAsLong(AgreementCalls.Standing.DIFFERENT),
                count.applyAsLong(AgreementCalls.Standing.HELD),
                count.applyAsLong(AgreementCalls.Standing.OVERRIDDEN),
                inFlight);
    }

    public List<Finding> findings() {
        return findings;
    }

    private DueTable due(Tx tx) {
        return DueTable.of(tx, subject.topic, subject.party.id(), subject.table.id());
    }

    private void lookCloser(AgreementCalls.IdRange range) {
        OriginRange whole = new OriginRange(range.from(), range.until());
        Reading reading = database.snapshot(subject.party.companyId(), tx -> read(tx, whole));
        Ranges smaller = new Ranges(
                whole,
                reading.entries.stream().map(Entry::id).collect(Collectors.toCollection(ArrayList::new)),
                RECORDS_IN_SMALL_RANGE,
                survey.fields().size());
        reading.entries.forEach(smaller::add);
        List<AgreementCalls.IdRange> open = ask(smaller.withDigests(), "", null, reading.head).stream()
                .map(one -> new AgreementCalls.IdRange(one.from(), one.until(), null))
                .toList();
        if (open.isEmpty()) {
            return;
        }
        Set<UUID> starts = open.stream().map(AgreementCalls.IdRange::from).collect(toSet());
        byte[] body = database.in(
                subject.party.companyId(),
                tx -> broker.serialize(
                        tx,
                        reading.serialization,
                        reading.entries.stream()
                                .filter(entry -> starts.contains(smaller.startOf(entry)))
                                .toList()));
        if (!ask(open, reading.serialization, body, reading.head).isEmpty()) {
            throw unanswered();
        }
    }

    private Reading read(Tx tx, OriginRange range) {
        DueTable due = due(tx);
        List<Entry> entries = new ArrayList<>();
        if (!due.fields().equals(survey.fields())) {
            throw Refusal.conflict("The topic's fields changed during the check. Check again.");
        }
        Parts.draw(2L * survey.size() * Parts.weightOfOne(tx, due.table()));
        due.scan(range, entry -> {
            if (entries.size() == 2 * survey.size()) {
                throw Refusal.conflict("Many records were added during the check. Check again.");
            }
            entries.add(entry);
        });
        return new Reading(due.serialization(), ChangeLog.head(tx), entries);
    }

    private static CallFailure unanswered() {
        return new CallFailure(CallFailure.Kind.INVALID, "Its answer does not fit what it was asked.");
    }

    /** Counts the ranges that are settled, and returns the others. {@code head} is the end of the change log when they were read. */
    private List<AgreementCalls.IdRange> ask(
            List<AgreementCalls.IdRange> ranges, String serialization, byte @Nullable [] body, long head) {
        AgreementCalls.Answer answer = calls.to(
                subject.party,
                Protocol.COMPARE_RECORDS,
                new AgreementCalls.Question(
                        subject.topic, subject.table.code(), survey.fields(), ranges, serialization, body));
        if (answer.results().size() != ranges.size()) {
            throw unanswered();
        }
        List<AgreementCalls.IdRange> open = new ArrayList<>();
        List<AgreementCalls.Mismatch> mismatches = new ArrayList<>();
        for (int i = 0; i < ranges.size(); i++) {
            AgreementCalls.RangeResult result = answer.results().get(i);
            if (result.settled()) {
                equal += result.equal();
                counts.merge(AgreementCalls.Standing.EXTRA, result.moreExtra(), Long::sum);
                mismatches.addAll(result.mismatches());
            } else {
                open.add(ranges.get(i));
            }
        }
        if (!mismatches.isEmpty()) {
            database.snapshot(subject.party.companyId(), tx -> judge(tx, mismatches, answer.processed(), head))
                    .forEach(this::count);
        }
        return open;
    }

    private void count(Finding finding) {
        inFlight += finding.inFlight() ? 1 : 0;
        counts.merge(finding.standing(), 1L, Long::sum);
        if (listed.merge(finding.standing(), 1, Integer::sum) <= MOST_LISTED) {
            findings.add(finding);
        }
    }

    /** The subscriber may be behind what was read here, or ahead of it. */
    private List<Finding> judge(Tx tx, List<AgreementCalls.Mismatch> mismatches, long processed, long head) {
        DueTable due = due(tx);
        DueTable.Progress progress = due.progress(processed);
        boolean prompt = subject.pace == AgreementCalls.Pace.PROMPT
                && progress.publishing()
                && (progress.waitingSince() == null
                        || progress.waitingSince().plus(FLIGHT).isAfter(tx.now()));
        Map<UUID, Long> batches = Records.byOfferedIds(
                tx,
                due.table(),
                mismatches.stream().map(AgreementCalls.Mismatch::id).toList(),
                DataRecord::lastBatch);
        return mismatches.stream()
                .map(mismatch -> {
                    boolean theirs = mismatch.standing() == AgreementCalls.Standing.HELD
                            || mismatch.standing() == AgreementCalls.Standing.OVERRIDDEN;
                    long batch = batches.getOrDefault(mismatch.id(), 1L);
                    boolean untaken = batch > progress.batch();
                    boolean flying = !theirs && (batch > head || (untaken && prompt));
                    Finding.Step step = flying || (!theirs && untaken && subject.pace == AgreementCalls.Pace.SCHEDULED)
                            ? Finding.Step.WAIT
                            : theirs || untaken || mismatch.reason() != null
                                    ? Finding.Step.REMIND
                                    : Finding.Step.RESYNC;
                    return new Finding(mismatch.id(), mismatch.standing(), mismatch.reason(), flying, step, List.of());
                })
                .toList();
    }
}
