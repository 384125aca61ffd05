package interco.source;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.data.write.Writer;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.intake.held.HeldRows;
import interco.intake.inbox.Posts;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.Policy;
import interco.secret.RotatingSecret;
import interco.secret.Vault;
import interco.source.format.Auth;
import interco.source.format.SourceSpec;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Creates, changes and removes sources, and has their deliveries processed again. */
public final class Sources {
    private static final String USER = "source";
    private static final int LONGEST_SAMPLE = 20_000;

    private final Writer writer;
    private final Vault vault;
    private final Intake intake;

    public Sources(Writer writer, Vault vault, Intake intake) {
        this.writer = writer;
        this.vault = vault;
        this.intake = intake;
    }

    /** A change of the mapping replays what is held. */
    public Saved<WebhookSource> put(Actor actor, String code, SourceSpec given, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return put(actor, code, given, expected, null);
    }

    /** A sample, if it is short, is kept for the source's curl command. */
    public Saved<WebhookSource> put(
            Actor actor, String code, SourceSpec given, Expected expected, @Nullable String sample) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            WebhookSource before = WebhookSource.find(tx, code).orElse(null);
            expected.check(before == null ? null : before.spec());
            SourceSpec spec = given.checked(code, writing.catalog());
            Table table = writing.catalog().get(requireNonNull(spec.table()));
            String owner = "the source " + spec.name();
            long id = before != null ? before.id() : Source.create(tx, code, owner);
            tx.update("""
                    insert into webhook_source (company_id, id, code, uid, table_id, spec, secret)
                    values (:company, :id, :code, gen_random_uuid(), :table, cast(:spec as jsonb), cast(:secret as jsonb))
                    on conflict (company_id, id) do update set table_id = excluded.table_id, spec = excluded.spec, secret = excluded.secret""")
                    .bind("id", id)
                    .bind("code", code)
                    .bind("table", table.id())
                    .bind("spec", Json.write(spec))
                    .bind("secret", Json.write(secret(tx, actor, before, requireNonNull(spec.auth()), given.secret())))
                    .execute();
            WebhookSource saved = WebhookSource.get(tx, code);
            if (before != null && !before.spec().readsLike(spec)) {
                replayHeld(tx, saved, row -> true);
            }
            if (before != null && before.tableId() != table.id()) {
                saved.noteFirstTable(tx, null);
                saved.keepSample(tx, null);
            }
            if (sample != null && sample.length() <= LONGEST_SAMPLE && Text.isStorable(sample)) {
                saved.keepSample(tx, sample);
            }
            Mapping mapping = new Mapping(List.of(new Mapping.TableMap(
                    "",
                    table.id(),
                    false,
                    Map.of(),
                    List.of(),
                    spec.fields() == null ? List.of() : spec.mapping(table),
                    Set.of())));
            intake.configure(writing, id, mapping, Policy.OnMatch.HOLD, Policy.OnWithdraw.DELETE);
            Source.rename(writing.tx(), id, owner);
            if (before == null || !before.spec().equals(spec)) {
                Source.keep(tx, actor, List.of(id));
            }
            TableUse.declare(tx, USER, id, mapping.uses(owner));
            Audit.change(
                    tx, actor.caller(), USER, requireNonNull(spec.name()), before == null ? null : before.spec(), spec);
            return new Saved<>(saved, before == null);
        });
    }

    private RotatingSecret secret(
            Tx tx, Actor actor, @Nullable WebhookSource before, Auth auth, @Nullable String given) {
        String present = before == null
                ? null
                : vault.open(tx.company(), before.secret().present()).orElse(null);
        String secret = given != null ? given : present != null ? present : auth.newSecret();
        auth.objectionTo(secret).ifPresent(objection -> {
            throw Refusal.invalid(
                    "secret", given != null ? objection : "The present secret doesn't suit this scheme. " + objection);
        });
        if (before == null) {
            return RotatingSecret.of(tx, vault, secret);
        }
        if (given == null || given.equals(present)) {
            return before.secret();
        }
        Audit.record(tx, actor.caller(), "Changed a secret", "The source " + before.name());
        Source.keep(tx, actor, List.of(before.id()));
        return before.secret().rotatedTo(tx, vault, secret);
    }

    /** For the reply that creates it. */
    public String secret(Tx tx, WebhookSource source) {
        return vault.open(tx.company(), source.secret().present()).orElseThrow();
    }

    /** Returns the new secret, which is made unless it is given. The old one is accepted for a while, unless {@code endOverlap}. */
    public String rotate(Actor actor, String code, @Nullable String given, boolean endOverlap) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            WebhookSource source = WebhookSource.get(tx, code);
            String secret = given != null ? given : source.auth().newSecret();
            RotatingSecret rotated = secret(tx, actor, source, source.auth(), secret);
            if (endOverlap) {
                Audit.record(tx, actor.caller(), "Ended a secret's overlap", "The source " + source.name());
            }
            tx.update(
                            "update webhook_source set secret = cast(:secret as jsonb) where company_id = :company and id = :id")
                    .bind("secret", Json.write(endOverlap ? rotated.withoutOld() : rotated))
                    .bind("id", source.id())
                    .execute();
            return secret;
        });
    }

    /** Its records stay. Deliveries that wait or are held would be lost, so they need {@code discard}. */
    public void delete(Actor actor, String code, Expected expected, boolean discard) {
        actor.require(Permission.CONNECT_SYSTEMS);
        writer.run(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            WebhookSource source = WebhookSource.get(tx, code);
            expected.check(source.spec());
            tx.update("delete from webhook_source where company_id = :company and id = :id")
                    .bind("id", source.id())
                    .execute();
            WebhookSource.Status status = source.status(tx);
            if (!discard && status.waiting() + status.held() > 0) {
                throw Refusal.conflict(
                        "%s has deliveries that wait or are held. Pass ?discard=true to remove it with them."
                                .formatted(source.name()));
            }
            Marks.forget(tx, source.id());
            intake.end(writing, source.id(), Policy.OnWithdraw.KEEP);
            TableUse.declare(tx, USER, source.id(), List.of());
            Audit.change(tx, actor.caller(), USER, source.name(), source.spec(), null);
        });
    }

    /** Reads the deliveries of the records held since a time again, with the present mapping. Tells how many deliveries that is. */
    public int replayHeld(Actor actor, String code, Instant since) {
        actor.require(Permission.OPERATE);
        return act(
                actor,
                code,
                "Replayed held deliveries",
                (tx, source) -> replayHeld(tx, source, row -> !row.since().isBefore(since)));
    }

    /** Applies every delivery since a time and up to a number again, in order, with the present mapping. Tells how many that is. */
    public int replayAll(Actor actor, String code, Instant since, long upTo) {
        actor.require(Permission.OPERATE);
        return act(actor, code, "Replayed all deliveries", (tx, source) -> {
            Set<Long> positions = new HashSet<>(Posts.reopenSince(tx, source.id(), since, upTo));
            replayHeld(tx, source, row -> row.posted().posts().stream().anyMatch(positions::contains));
            return positions.size();
        });
    }

    /** Applies one delivery again, except to what later deliveries or people have changed. */
    public void replay(Actor actor, String code, String position) {
        actor.require(Permission.OPERATE);
        act(actor, code, "Replayed a delivery", (tx, source) -> {
            long number = Posts.get(tx, source.id(), position).position();
            Posts.reopen(tx, source.id(), List.of(number), true);
            return replayHeld(tx, source, row -> row.posted().posts().contains(number));
        });
    }

    /** Changes the source as one of a held record's mends says, which has all that is held read again. */
    public void mend(Actor actor, String code, String heldId, String choice) {
        actor.require(Permission.CONNECT_SYSTEMS);
        record Change(SourceSpec before, SourceSpec after) {}
        Change change = writer.write(actor.companyId(), writing -> {
            WebhookSource source = WebhookSource.get(writing.tx(), code);
            List<Mend> mends =
                    Mend.of(source, Held.get(writing.tx(), source.id(), heldId).offer());
            return new Change(
                    source.spec(),
                    mends.stream()
                            .filter(mend -> mend.code().equals(choice))
                            .findFirst()
                            .orElseThrow(() -> Refusal.invalid(
                                    "mend",
                                    mends.isEmpty()
                                            ? "No change of the source is known to mend this record."
                                            : "The mend must be one of %s."
                                                    .formatted(Text.some(mends.stream()
                                                            .map(Mend::code)
                                                            .toList()))))
                            .applyTo(source.spec()));
        });
        put(actor, code, change.after, new Expected(Expected.tagOf(change.before)));
    }

    private int act(Actor actor, String code, String action, BiFunction<Tx, WebhookSource, Integer> work) {
        return writer.write(actor.companyId(), writing -> {
            WebhookSource source = WebhookSource.get(writing.tx(), code);
            Audit.record(writing.tx(), actor.caller(), action, "The source " + source.name());
            return work.apply(writing.tx(), source);
        });
    }

    private static int replayHeld(Tx tx, WebhookSource source, Predicate<Held> which) {
        long id = source.id();
        Set<Long> positions = new HashSet<>();
        Held.scan(tx, id, null, null, page -> {
            List<Held> rows = page.stream().filter(which).toList();
            rows.forEach(row -> positions.addAll(row.posted().posts()));
            HeldRows.remove(tx, rows.stream().map(Held::id).toList());
            new Marks(tx, source).rewind(rows.stream().map(Held::posted).toList());
        });
        Posts.reopen(tx, id, positions, false);
        PostProcessor.job(id).request(tx);
        return positions.size();
    }
}
