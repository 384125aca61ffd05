package interco.noun;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.markup.BodyPaths;
import interco.markup.XmlPaths;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a connection point fills a table from documents of one name.
 *
 * @param records leads to each record; without it, they are the nouns in the DataArea
 * @param version from a record; without it, the variationID of the record's ID
 * @param entity the only accounting entity that it takes
 * @param fields without them, the ready mapping of the noun
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FeedSpec(
        @Nullable String document,
        @Nullable String table,
        @Nullable String records,
        @Nullable String version,
        @Nullable String entity,
        @Nullable List<FieldPath> fields)
        implements TableDocuments {
    /** The path starts at a record. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FieldPath(
            @Nullable String target,
            @Nullable String xpath,
            @Nullable Map<String, String> map) {}

    public String recordsPath() {
        return requireNonNullElse(records, "/*/DataArea/" + DocumentName.nounOf(requireNonNull(document)));
    }

    public List<FieldPath> paths() {
        return requireNonNull(fields);
    }

    public FeedSpec checked(Catalog catalog, String at, Faults faults) {
        Table target = tableIn(catalog, at, faults).orElse(null);
        if (target == null) {
            return this;
        }
        List<FieldPath> paths = fields != null ? fields : ReadyNoun.feeding(document, target);
        List<@Nullable String> targets =
                paths.stream().<@Nullable String>map(FieldPath::target).toList();
        TableDocuments.checkFields(target, targets, at, "target", faults);
        for (int i = 0; i < paths.size(); i++) {
            String here = "%s.fields[%d]".formatted(at, i);
            checkPath(requireNonNullElse(paths.get(i).xpath, ""), here + ".xpath", faults);
            TableDocuments.checkMap(paths.get(i).map, here, faults);
            if (targets.indexOf(targets.get(i)) < i) {
                faults.add(here + ".target", "A field can have only one path.");
            }
        }
        if (records != null) {
            BodyPaths.objection(records, null, XmlPaths::objectionToPlaces)
                    .ifPresent(why -> faults.add(at + ".records", why));
        }
        if (version != null) {
            checkPath(version, at + ".version", faults);
        }
        return new FeedSpec(document, table, records, version, TableDocuments.checkEntity(entity, at, faults), paths);
    }

    /** Outside a condition it may begin by going up, since a record is read without the others. */
    private static void checkPath(String path, String at, Faults faults) {
        BodyPaths.objection(
                        path,
                        null,
                        given -> XmlPaths.objection(given.replaceAll("(?<=^|[(,|] ?)(\\.\\./)+(?![^\\[]*])", "")))
                .ifPresent(why -> faults.add(at, path.isBlank() ? "A path is needed." : why));
    }
}
