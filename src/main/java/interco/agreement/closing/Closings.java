package interco.agreement.closing;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Caller;
import interco.access.Companies;
import interco.access.People;
import interco.access.Permission;
import interco.agreement.check.Checks;
import interco.agreement.check.Matrix;
import interco.agreement.compare.Finding;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.data.table.FieldType;
import interco.db.Database;
import interco.db.Tx;
import interco.files.export.Download;
import interco.limit.Activity;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes, explains and signs off closings. Each change takes the lock on the set-up, so none passes a sign-off. */
public final class Closings {
    private static final int LONGEST_TEXT = 2000;

    private final Database database;
    private final Checks checks;

    public Closings(Database database, Checks checks) {
        this.database = database;
        this.checks = checks;
    }

    /** A new one is checked and frozen. One that exists can only get another name. */
    public Saved<Closing> put(Actor actor, String code, Closing.Spec spec, Expected expected) {
        actor.require(Permission.OPERATE);
        Faults faults = new Faults();
        faults.code("code", code);
        String name = faults.name("name", spec.name());
        Instant from = bound("from", spec.from(), 0, faults);
        Instant until = bound("to", spec.to(), 1, faults);
        if (from != null
                && !from.isBefore(
                        until != null && until.isBefore(database.now())
                                ? until
                                : database.now().plusNanos(1))) {
            faults.add("from", "The period's first day must not be after its last, or in the future.");
        }
        faults.refuseIfAny();
        if (database.in(actor.companyId(), tx -> Closing.find(tx, code)).isEmpty()) {
            expected.check(null);
            checks.checkNow(actor);
        }
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Closing before = Closing.find(tx, code).orElse(null);
            expected.check(before == null ? null : before.content(tx));
            if (before == null) {
                return new Saved<>(create(tx, actor, code, name, from, until), true);
            }
            if ((from != null && !from.equals(before.since()))
                    || (until != null
                            && !Collections.min(List.of(until, before.frozenAt()))
                                    .equals(before.until()))) {
                throw Refusal.conflict(
                        "The period of %s is frozen with it. Delete it to begin again.".formatted(before.name()));
            }
            if (!name.equals(before.name())) {
                tx.update("update closing set name = :name where company_id = :company and id = :id")
                        .bind("name", name)
                        .bind("id", open(tx, code).id())
                        .execute();
                Audit.change(
                        tx, actor.caller(), "closing", name, new Closing.Spec(before.name()), new Closing.Spec(name));
            }
            return new Saved<>(Closing.get(tx, code), false);
        });
    }

    /** A day stands for its start, so many days later. */
    private static @Nullable Instant bound(String member, @Nullable String text, int daysLater, Faults faults) {
        if (text == null) {
            return null;
        }
        String time = text.contains("T") ? text : text + "T00:00Z";
        if (FieldType.DATETIME.spell(time) == null) {
            faults.add(
                    member,
                    "The period's %s day must be %s."
                            .formatted(daysLater == 0 ? "first" : "last", FieldType.DATE.expectation()));
            return null;
        }
        return OffsetDateTime.parse(time)
                .plusDays(text.contains("T") ? 0 : daysLater)
                .toInstant();
    }

    private static Closing create(
            Tx tx, Actor actor, String code, String name, @Nullable Instant from, @Nullable Instant until) {
        Optional<Closing> previous = Closing.all(tx).stream().findFirst();
        Optional<Closing> continued = previous.filter(any -> from == null);
        Instant end = until != null && !until.isAfter(tx.now()) ? until : null;
        if (end != null && continued.filter(one -> !one.until().isBefore(end)).isPresent()) {
            throw Refusal.invalid(
                    "to",
                    "The period of %s goes beyond that. Give a first day too."
                            .formatted(continued.orElseThrow().name()));
        }
        Closing closing = tx.query("""
                        insert into closing (company_id, code, name, frozen_at, author, person, token, company_name, outside, since, until, last_set, pruned_at)
                        values (:company, :code, :name, :now, :author, :person, :token, :companyName, :outside, :since, least(cast(:end as timestamptz), :now),
                            coalesce((select number from change_set where company_id = :company and coalesce(at < :end, true) order by number desc limit 1), 0),
                            (select pruned_at from change_counter where company_id = :company and coalesce(pruned_at >= :since, true)))
                        returning *""")
                .bind("code", code)
                .bind("name", name)
                .bind("author", actor.caller().signature())
                .bind("person", People.of(tx, actor.caller()))
                .bindByType("token", actor.caller() instanceof Caller.Token token ? token.id() : null, UUID.class)
                .bind("companyName", Companies.current(tx).name())
                .bindArray("outside", String.class, Matrix.of(tx).outside(tx))
                .bind("since", continued.map(Closing::until).orElse(from))
                .bind("end", end)
                .mapTo(Closing.class)
                .one();
        Freezing.cells(tx, closing, previous);
        Freezing.changes(tx, closing, previous, continued.map(Closing::lastSet).orElse(0L), from);
        Audit.record(tx, actor.caller(), "Made a closing", name);
        return closing;
    }

    private static Closing open(Tx tx, String code) {
        tx.lockSetup();
        Closing closing = Closing.get(tx, code);
        if (closing.isSignedOff()) {
            throw Refusal.conflict("%s is signed off, and can no longer be changed.".formatted(closing.name()));
        }
        return closing;
    }

    /** Only the latest, since the next one's period begins where it ends. */
    public void delete(Actor actor, String code, Expected expected) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), tx -> {
            Closing closing = open(tx, code);
            expected.check(closing.content(tx));
            Closing latest = Closing.all(tx).get(0);
            if (latest.id() != closing.id()) {
                throw Refusal.conflict(
                        "%s came after it, and lacks the changes of its period. Only the latest closing can be deleted."
                                .formatted(latest.name()));
            }
            tx.update("delete from closing where company_id = :company and id = :id")
                    .bind("id", closing.id())
                    .execute();
            Audit.record(tx, actor.caller(), "Deleted a closing", closing.name());
        });
    }

    /** Of a cell, or of one of its records. Without a text, the explanation is taken back. */
    public record Remark(
            @Nullable String party,
            @Nullable String topic,
            @Nullable String table,
            @Nullable String record,
            @Nullable String text) {}

    public void explain(Actor actor, String code, Remark remark) {
        actor.require(Permission.OPERATE);
        String text = checked("text", remark.text);
        database.run(actor.companyId(), tx -> {
            Closing closing = open(tx, code);
            Closing.Part part = closing.part(
                    tx,
                    requireNonNullElse(remark.party, ""),
                    requireNonNullElse(remark.topic, ""),
                    requireNonNullElse(remark.table, ""));
            String record = remark.record;
            tx.update(
                            text == null
                                    ? "delete from closing_explanation where company_id = :company and closing_id = :id and cell = :cell and record = :record"
                                    : """
                            insert into closing_explanation (company_id, closing_id, cell, record, text, author, at)
                            values (:company, :id, :cell, :record, :text, :author, :now)
                            on conflict (company_id, closing_id, cell, record) do update set text = :text, author = :author, at = :now""")
                    .bind("id", closing.id())
                    .bind("cell", part.number())
                    .bind(
                            "record",
                            record == null
                                    ? Closing.WHOLE_CELL
                                    : closing.findings(tx, part).stream()
                                            .map(Finding::id)
                                            .filter(id -> id.toString().equals(record))
                                            .findFirst()
                                            .orElseThrow(() -> Refusal.notFound("exception for the record", record)))
                    .bind("text", text)
                    .bind("author", actor.caller().signature())
                    .execute();
            Audit.record(
                    tx,
                    actor.caller(),
                    "Explained an exception",
                    "%s: %s".formatted(closing.name(), part.cell().title()));
        });
    }

    private static @Nullable String checked(String field, @Nullable String text) {
        if (text != null && (text.length() > LONGEST_TEXT || !Text.isStorable(text))) {
            throw Refusal.invalid(
                    field, "It must be plain text of up to %s characters.".formatted(Text.number(LONGEST_TEXT)));
        }
        return text == null || text.isBlank() ? null : text.strip();
    }

    public Closing signOff(Actor actor, String code, @Nullable String comment, Expected expected) {
        actor.require(Permission.APPROVE);
        String text = checked("comment", comment);
        return database.in(actor.companyId(), tx -> {
            Closing closing = open(tx, code);
            if (closing.isBy(tx, actor.caller())) {
                throw new Refusal(
                        Refusal.Kind.FORBIDDEN, "A closing is signed off by another person than the one who made it.");
            }
            if (!People.scopeOf(tx, actor.caller())
                    .mayApprove(
                            tx.query("select id from closing_table where company_id = :company and closing_id = :id")
                                    .bind("id", closing.id())
                                    .mapTo(Long.class)
                                    .list())) {
                throw new Refusal(
                        Refusal.Kind.FORBIDDEN, "You may approve only some tables, and this closing has others too.");
            }
            expected.check(closing.content(tx));
            tx.update(
                            "update closing set signed_at = :now, signer = :signer, comment = :comment where company_id = :company and id = :id")
                    .bind("signer", actor.caller().signature())
                    .bind("comment", text)
                    .bind("id", closing.id())
                    .execute();
            Audit.record(tx, actor.caller(), "Signed off a closing", closing.name());
            return Closing.get(tx, code);
        });
    }

    /** It can't be undone. */
    public void erase(Actor actor, @Nullable String table, String key) {
        actor.require(Permission.ERASE);
        Faults faults = new Faults();
        String code = faults.code("table", table);
        faults.refuseIfAny();
        Activity.describe("An erasure from closings");
        database.run(actor.companyId(), tx -> ClosingErasure.byKey(tx, actor, code, key));
    }

    public Download workbook(Actor actor, String code) {
        actor.require(Permission.READ);
        Activity.describeReading("The workbook of a closing");
        return database.snapshot(actor.companyId(), tx -> ClosingWorkbook.of(tx, Closing.get(tx, code)));
    }
}
