package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.table.Table;
import interco.data.write.KeyCheck;
import interco.intake.held.Decision;
import interco.intake.held.Hold;
import interco.intake.held.Offer;
import interco.intake.held.PostedOffer;
import interco.intake.held.RecordOffer;
import interco.intake.held.SuppliedOffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One attempt at deciding, for each offer of a round, which record it supplies or why it is held. It writes nothing. */
final class Placement {
    /** How long, after a delete at the origin, offers of that record that come by other ways are taken to be stale. */
    static final Duration ECHO_TIME = Duration.ofMinutes(2);

    final Map<Offer.Id, Hold> holds;
    final List<Revision> revisions = new ArrayList<>();
    final Map<UUID, Incoming> supplying = new HashMap<>();

    private final Round round;
    private final List<Pairing> pairings = new ArrayList<>();
    private final Set<UUID> claimed = new HashSet<>();
    private final Set<Round.Origin> paired = new HashSet<>();
    private final Map<Offer.Id, Hold> failed;

    /** Offers that turn out to fail are added to {@code failed}; then the attempt must be made again without them. */
    Placement(Round round, Map<Offer.Id, Hold> failed) {
        this.round = round;
        this.failed = failed;
        holds = new HashMap<>(failed);
        List<Incoming> open = round.incoming.stream()
                .filter(one -> !failed.containsKey(one.id()))
                .toList();
        open.stream().filter(one -> one.offer() instanceof PostedOffer).forEach(this::placePosted);
        open.stream()
                .filter(one -> one.offer() instanceof SuppliedOffer && !placeByOrigin(one))
                .toList()
                .forEach(this::placeStranger);
        revise();
    }

    private void hold(Incoming one, Hold hold) {
        holds.put(one.id(), hold);
    }

    private void pair(Incoming one, @Nullable DataRecord record, Pairing.Kind kind, @Nullable String ownKey) {
        pairings.add(new Pairing(one, record, kind, ownKey));
        paired.add(new Round.Origin(one.table().id(), one.offer().origin()));
        if (record != null) {
            claimed.add(record.id());
        }
    }

    /** To delete a record that isn't there is nothing to do. */
    private void placePosted(Incoming one) {
        PostedOffer offer = (PostedOffer) one.offer();
        DataRecord holder = Optional.ofNullable(offer.formerKey())
                .flatMap(key -> requireNonNull(round.byKey.get(new KeyCheck.TableKey(offer.tableId(), key))))
                .filter(DataRecord::isActive)
                .or(() -> requireNonNull(round.byKey.get(new KeyCheck.TableKey(offer.tableId(), round.keyOf(one)))))
                .orElse(null);
        if (offer.problem() != null || !offer.doubts().isEmpty()) {
            hold(
                    one,
                    one.hold(
                            Hold.Reason.INVALID,
                            offer.doubts().stream()
                                    .map(PostedOffer.Doubted::why)
                                    .collect(joining("; "))));
        } else if (holder != null && (!isFree(holder) || round.departures.containsKey(holder.id()))) {
            hold(one, one.hold(Hold.Reason.OTHER_SOURCE, "another source is changing it"));
        } else if (holder != null || !offer.deletes()) {
            pair(one, holder, Pairing.Kind.POSTED, null);
        }
    }

    private boolean placeByOrigin(Incoming one) {
        RecordOffer offer = one.offer();
        DataRecord record = round.recordOf(offer);
        if (record != null
                && (claimed.contains(record.id())
                        || (record.offeredAs() != null
                                && !round.departures.containsKey(record.id())
                                && !Objects.equals(record.source(), offer.source())))) {
            hold(one, new Hold(Hold.Reason.STANDBY, ""));
        } else if (record != null && isEcho(offer, record)) {
            hold(one, new Hold(Hold.Reason.ECHO, ""));
        } else if (offer.problem() != null || one.source().rulesFor(one.table()).isEmpty()) {
            hold(
                    one,
                    one.hold(
                            Hold.Reason.INVALID, requireNonNullElse(offer.problem(), "its table is no longer mapped")));
        } else if (record == null || record.key() == null) {
            return false;
        } else {
            pair(one, record, Pairing.Kind.SAME, record.alias() == null ? null : record.key());
        }
        return true;
    }

    private boolean isEcho(Offer offer, DataRecord record) {
        Departure departure = round.departures.get(record.id());
        Provenance.Cancellation cancellation = departure != null
                ? departure.cancellation()
                : requireNonNull(record.provenance()).deviations().cancellation();
        return cancellation != null
                && cancellation.source() != offer.source()
                && round.tx.now().isBefore(cancellation.at().plus(ECHO_TIME));
    }

    private boolean isFree(DataRecord record) {
        return !claimed.contains(record.id());
    }

    private void placeStranger(Incoming one) {
        RecordOffer offer = one.offer();
        if (paired.contains(new Round.Origin(offer.tableId(), offer.origin()))) {
            hold(one, new Hold(Hold.Reason.STANDBY, ""));
            return;
        }
        DataRecord deleted = round.recordOf(offer);
        DataRecord holder = requireNonNull(round.byKey.get(new KeyCheck.TableKey(offer.tableId(), round.keyOf(one))))
                .filter(this::isFree)
                .orElse(null);
        DataRecord local = holder != null && holder.isActive() && holder.source() == null ? holder : null;
        Departure departure = holder == null ? null : round.departures.get(holder.id());
        Optional<DataRecord> chosen = round.matches.chosenFor(one).filter(this::isFree);
        Hold match = round.matches.judge(one, local, this::isFree).orElse(null);
        if (offer.decided(Decision.Kind.IGNORE)) {
            hold(
                    one,
                    new Hold(
                            Hold.Reason.IGNORED,
                            one.table().title(one.theirKey()) + " is ignored.",
                            match != null && match.reason() == Hold.Reason.MATCH ? match.candidates() : List.of()));
        } else if (chosen.isPresent()) {
            adopt(one, chosen.get());
        } else if (offer.decided(Decision.Kind.CREATE)) {
            List<String> key = requireNonNull(offer.decision()).key();
            pair(one, deleted, Pairing.Kind.NEW, key == null ? null : Table.key(key));
        } else if (departure != null
                && !(departure.staysLocal() && Objects.equals(departure.record().source(), offer.source()))) {
            pair(one, holder, Pairing.Kind.NEW, null);
        } else if (match == null) {
            pair(one, holder != null && !holder.isActive() ? holder : deleted, Pairing.Kind.NEW, null);
        } else {
            round.matches
                    .candidate(one, match, local)
                    .filter(record -> match.reason() == Hold.Reason.MATCH && round.matches.mayAdoptUnasked(one, record))
                    .ifPresentOrElse(record -> adopt(one, record), () -> hold(one, match));
        }
    }

    private void adopt(Incoming one, DataRecord record) {
        pair(one, record, Pairing.Kind.ADOPTED, record.liveKey().equals(round.keyOf(one)) ? null : record.key());
    }

    private void revise() {
        Map<KeyCheck.TableKey, String> keysByAlias = new HashMap<>();
        Map<KeyCheck.TableKey, Hold> holdsByKey = new HashMap<>();
        pairings.stream()
                .filter(pairing -> pairing.alias() != null)
                .forEach(pairing -> keysByAlias.put(
                        new KeyCheck.TableKey(pairing.incoming().table().id(), requireNonNull(pairing.alias())),
                        requireNonNull(pairing.ownKey())));
        for (Incoming one : holds.isEmpty() ? List.<Incoming>of() : round.incoming) {
            Hold hold = holds.get(one.id());
            if (hold != null && hold.reason().needsDecision()) {
                holdsByKey.put(new KeyCheck.TableKey(one.table().id(), one.theirKey()), hold);
            }
        }
        Translations.News news = new Translations.News(claimed, keysByAlias, holdsByKey, round.offerIds());
        pairings.forEach(pairing -> revise(pairing, news));
        round.departures.values().stream()
                .filter(departure -> isFree(departure.record()))
                .forEach(departure -> revisions.add(departure.revision()));
    }

    private void revise(Pairing pairing, Translations.News news) {
        Pairing.Result result = pairing.kind() == Pairing.Kind.POSTED
                ? PostedPairing.revise(pairing.incoming(), pairing.record(), round.sources)
                : pairing.revise(
                        pairing.record() == null
                                ? round.newId(pairing.incoming())
                                : pairing.record().id(),
                        round.translations.translate(pairing.incoming(), news));
        if (result.revision() == null) {
            failed.put(pairing.incoming().offer().id(), requireNonNull(result.hold()));
            return;
        }
        revisions.add(result.revision());
        supplying.put(result.revision().id(), pairing.incoming());
        // Only one record may remember an origin.
        DataRecord deleted = round.recordOf(pairing.incoming().offer());
        if (deleted != null && !deleted.id().equals(result.revision().id())) {
            revisions.add(Revision.keeping(
                    pairing.incoming().table(), deleted, DataRecord.Status.DELETED, null, deleted.changedAt()));
        }
    }
}
