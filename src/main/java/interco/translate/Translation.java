package interco.translate;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Text;
import interco.data.record.Source;
import interco.data.rule.ValueIndex;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.db.Tx;
import interco.markup.BodyPaths;
import interco.markup.XmlPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The codes at one path of a body, and what they are translated through: two fields of a table, or a subscription's pairs of keys.
 *
 * @param from the field that has the code as it comes
 * @param to the field that has its translation; with a subscription, {@value #OURS} or {@value #THEIRS}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Translation(
        @Nullable String xpath,
        @Nullable String pointer,
        @Nullable String subscription,
        @Nullable String table,
        @Nullable String from,
        @Nullable String to) {
    public static final String OURS = "ours";
    public static final String THEIRS = "theirs";

    public String path() {
        return requireNonNull(xpath != null ? xpath : pointer);
    }

    /** For the same codes on their way back. */
    public Translation reversed() {
        return subscription == null
                ? new Translation(xpath, pointer, null, table, to, from)
                : new Translation(xpath, pointer, subscription, table, null, OURS.equals(to) ? THEIRS : OURS);
    }

    public void check(Tx tx, Faults faults, String at) {
        if ((xpath == null) == (pointer == null)) {
            faults.add(at, "A translation has either an xpath or a pointer.");
        } else {
            BodyPaths.objection(xpath, pointer, XmlPaths::objectionToPlaces)
                    .ifPresent(objection -> faults.add(at, objection));
        }
        Table through = checkFields(Catalog.of(tx), faults, at);
        if (through == null || subscription == null) {
            return;
        }
        if (from != null || !(OURS.equals(to) || THEIRS.equals(to))) {
            faults.add(
                    at + ".to", "Through a subscription there is no \"from\", and \"to\" is \"ours\" or \"theirs\".");
        } else if (source(tx, through).isEmpty()) {
            faults.add(
                    at + ".subscription",
                    "No subscription %s fills %s.".formatted(Text.quote(subscription), through.name()));
        } else if (through.keyFields().size() > 1) {
            faults.add(
                    at + ".table",
                    "The key of %s has several fields, so one code can't stand for it.".formatted(through.name()));
        }
    }

    /** Returns its table, if there is one. */
    private @Nullable Table checkFields(Catalog catalog, Faults faults, String at) {
        Table through = catalog.find(table).orElse(null);
        if (through == null) {
            faults.add(
                    at + ".table",
                    table == null
                            ? "Choose what the codes are translated through."
                            : "There is no table %s.".formatted(Text.quote(table)));
        } else if (subscription == null) {
            checkField(through, from, faults, at + ".from");
            checkField(through, to, faults, at + ".to");
        }
        return through;
    }

    private static void checkField(Table table, @Nullable String code, Faults faults, String at) {
        if (table.field(code).isEmpty()) {
            faults.add(
                    at,
                    code == null
                            ? "Choose a field of %s.".formatted(table.name())
                            : "%s is not a field of %s.".formatted(Text.quote(code), table.name()));
        }
    }

    /** The subscription's, while it fills the table. */
    Optional<Source> source(Tx tx, Table through) {
        Map<Long, Source> sources = Source.all(tx);
        return TableUse.users(tx, "subscription", through).stream()
                .map(sources::get)
                .filter(source -> source != null && source.code().equals(subscription))
                .findFirst();
    }

    /** It can't be removed while a flow has this translation. */
    public Table through(Catalog catalog) {
        return catalog.get(requireNonNull(table));
    }

    /** Those that it reads. */
    public List<Field> fieldsIn(Table through) {
        return subscription != null
                ? List.of()
                : Stream.of(from, to)
                        .map(code -> through.field(code).orElseThrow())
                        .toList();
    }

    /** By which its codes are looked up. That is also so for a key, since a table's key can change. */
    public Optional<ValueIndex> index(Catalog catalog) {
        Table through = through(catalog);
        return through.field(from)
                .map(field -> new ValueIndex(through.id(), List.of(field.slot()), ValueIndex.Kind.CODE));
    }

    /** Completes "translated ...". */
    public String words(Catalog catalog) {
        Table through = through(catalog);
        return subscription != null
                ? (OURS.equals(to)
                                ? "from the publisher's keys of %s to ours"
                                : "from our keys of %s to the publisher's")
                        .formatted(through.name())
                : "from %s to %s of %s"
                        .formatted(
                                through.field(from).orElseThrow().label(),
                                through.field(to).orElseThrow().label(),
                                through.name());
    }
}
