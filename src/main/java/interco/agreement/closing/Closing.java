package interco.agreement.closing;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import interco.access.Caller;
import interco.access.People;
import interco.agreement.check.Cell;
import interco.agreement.check.Matrix;
import interco.agreement.compare.Finding;
import interco.base.Refusal;
import interco.db.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The frozen result of asking whether all companies agree. The schema explains the columns. */
public record Closing(
        long id,
        String code,
        String name,
        Instant frozenAt,
        String author,
        String person,
        @Nullable UUID token,
        String companyName,
        List<String> outside,
        @Nullable Instant since,
        Instant until,
        long lastSet,
        @Nullable Instant prunedAt,
        @Nullable Instant signedAt,
        @Nullable String signer,
        @Nullable String comment) {

    /** The first and the last day of the period, in UTC, or its bounds as times. Without them, it is from the end of the one before until now. */
    @JsonIgnoreProperties({
        "code",
        "state",
        "frozenAt",
        "author",
        "since",
        "until",
        "outside",
        "signedAt",
        "signer",
        "comment",
        "agrees",
        "differs",
        "unknown",
        "items"
    })
    public record Spec(
            @Nullable String name,
            @Nullable String from,
            @Nullable String to) {
        public Spec(String name) {
            this(name, null, null);
        }
    }

    /** A cell, by its place in the closing. */
    public record Part(int number, Cell cell) {}

    /** Of a cell as a whole where the record is {@link #WHOLE_CELL}. */
    public record Explanation(int cell, UUID record, String text, String author, Instant at) {}

    public static final UUID WHOLE_CELL = new UUID(0, 0);

    /** Newest first. */
    public static List<Closing> all(Tx tx) {
        return tx.query("select * from closing where company_id = :company order by id desc")
                .mapTo(Closing.class)
                .list();
    }

    public static Optional<Closing> find(Tx tx, String code) {
        return all(tx).stream().filter(closing -> closing.code.equals(code)).findFirst();
    }

    public static Closing get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("closing", code));
    }

    public boolean isSignedOff() {
        return signedAt != null;
    }

    public boolean isBy(Tx tx, Caller caller) {
        return person.equals(People.of(tx, caller))
                || (caller instanceof Caller.Token own && token != null && token.equals(own.id()));
    }

    public List<Part> parts(Tx tx) {
        return tx.query(
                        "select number, cell from closing_cell where company_id = :company and closing_id = :id order by number")
                .bind("id", id)
                .mapTo(Part.class)
                .list();
    }

    public Part part(Tx tx, String party, String topic, String table) {
        List<Part> parts = parts(tx);
        Cell cell = matrixOf(parts).get(party, topic, table);
        return parts.stream().filter(part -> part.cell.equals(cell)).findFirst().orElseThrow();
    }

    public static Matrix matrixOf(List<Part> parts) {
        return new Matrix(parts.stream().map(Part::cell).toList());
    }

    public List<Finding> findings(Tx tx, Part part) {
        return tx.query(
                        "select findings from closing_cell where company_id = :company and closing_id = :id and number = :number")
                .bind("id", id)
                .bind("number", part.number)
                .mapTo(Finding.All.class)
                .one()
                .items();
    }

    public Explanations explanations(Tx tx) {
        return new Explanations(tx.query(
                        "select * from closing_explanation where company_id = :company and closing_id = :id order by cell, record")
                .bind("id", id)
                .mapTo(Explanation.class)
                .list());
    }

    /** Stands for all that someone signs off. */
    public Object content(Tx tx) {
        return List.of(id, name, frozenAt, parts(tx), explanations(tx).all());
    }
}
