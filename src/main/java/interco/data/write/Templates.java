package interco.data.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Json;
import interco.base.Refusal;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Ready-made tables, with the principal fields of Business Central's. */
public final class Templates {
    /**
     * One template, with Business Central's number for its table.
     *
     * @param aliases by field code, the caption that its US edition has in the place of the label
     */
    public record Template(String code, int tableId, String description, Map<String, String> aliases, TableSpec table) {
        public Template {
            aliases = requireNonNullElse(aliases, Map.of());
        }

        public String name() {
            return requireNonNull(table.name());
        }

        public List<TableSpec.FieldSpec> fields() {
            return requireNonNull(table.fields());
        }
    }

    private static final List<Template> ALL = load();

    private final Writer writer;

    public Templates(Writer writer) {
        this.writer = writer;
    }

    public static List<Template> all() {
        return ALL;
    }

    public static Optional<Template> find(String code) {
        return ALL.stream().filter(template -> template.code.equals(code)).findFirst();
    }

    public static Template get(String code) {
        return find(code).orElseThrow(() -> Refusal.notFound("template", code));
    }

    /**
     * Creates tables from templates. A field refers to another template's table if that is created too, or is there
     * already with a key that fits; otherwise it is plain text.
     */
    public List<Table> create(Actor actor, List<String> codes) {
        actor.require(Permission.DESIGN_TABLES);
        List<Template> chosen = codes.stream().distinct().map(Templates::get).toList();
        if (chosen.isEmpty()) {
            throw Refusal.invalid("templates", "Choose at least one template.");
        }
        return writer.write(actor.companyId(), writing -> {
            for (Template template : chosen) {
                if (writing.catalog().find(template.code).isPresent()) {
                    throw Refusal.conflict("There is a table %s already.".formatted(template.name()));
                }
                Tables.define(
                        writing,
                        template.code,
                        new TableSpec(
                                writing.catalog().freeName(template.name()),
                                template.table.key(),
                                template.fields().stream()
                                        .map(TableSpec.FieldSpec::withoutReference)
                                        .toList()));
            }
            List<Table> made = chosen.stream()
                    .map(template -> {
                        Table table =
                                Tables.withReferences(writing, writing.catalog().get(template.code), template.fields());
                        Audit.change(writing.tx(), actor.caller(), "table", table.name(), null, table.spec());
                        return table;
                    })
                    .toList();
            LateReference.addThoseTo(writing, actor.caller(), codes);
            return made;
        });
    }

    /** Takes up an offer of {@link LateReference#all}. It is refused, naming them, while records have values that the other table lacks. */
    public LateReference refer(Actor actor, String table, String field) {
        actor.require(Permission.DESIGN_TABLES);
        return writer.write(actor.companyId(), writing -> {
            LateReference wanted = LateReference.all(writing.catalog()).stream()
                    .filter(offer -> offer.from().code().equals(table)
                            && offer.field().code().equals(field))
                    .findFirst()
                    .orElseThrow(() -> Refusal.conflict("That field refers to its table already, or no longer can."));
            wanted.add(writing, actor.caller());
            return wanted;
        });
    }

    private static List<Template> load() {
        try (InputStream json = requireNonNull(Templates.class.getResourceAsStream("/table-templates.json"))) {
            return List.of(Json.MAPPER.readValue(json, Template[].class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
