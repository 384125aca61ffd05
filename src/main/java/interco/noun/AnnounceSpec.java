package interco.noun;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.markup.WrittenPath;
import interco.markup.XmlPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a connection point makes documents of one name of a table's changes.
 *
 * @param entity the accounting entity that they name
 * @param fields in the order in which they are written; without them, the ready mapping of the noun
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record AnnounceSpec(
        @Nullable String document,
        @Nullable String table,
        @Nullable Map<String, String> filter,
        @Nullable String entity,
        @Nullable List<FieldPath> fields)
        implements TableDocuments {
    /** The path starts at the noun. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FieldPath(
            @Nullable String source,
            @Nullable String xpath,
            @Nullable Map<String, String> map) {}

    public List<FieldPath> paths() {
        return requireNonNull(fields);
    }

    /** It may also be given from the root, as a feed's may. */
    public Optional<WrittenPath> written(FieldPath field) {
        String noun = Pattern.quote(DocumentName.nounOf(requireNonNull(document)));
        return WrittenPath.parse(XmlPaths.withoutPrefixes(requireNonNullElse(field.xpath, ""))
                .replaceFirst("^(\\./|((/?[^/]+/|//)?DataArea/|//)?" + noun + "/)", ""));
    }

    public AnnounceSpec checked(Catalog catalog, String at, Faults faults) {
        Table source = tableIn(catalog, at, faults).orElse(null);
        if (source == null || document == null) {
            return this;
        }
        List<FieldPath> paths = fields != null ? fields : ReadyNoun.announcing(document, source);
        TableDocuments.checkFields(
                source, paths.stream().<@Nullable String>map(FieldPath::source).toList(), at, "source", faults);
        Filter.parse(source, filter, at + ".filter", faults);
        List<WrittenPath> taken = new ArrayList<>();
        for (int i = 0; i < paths.size(); i++) {
            String here = "%s.fields[%d].xpath".formatted(at, i);
            TableDocuments.checkMap(paths.get(i).map, "%s.fields[%d]".formatted(at, i), faults);
            WrittenPath path = written(paths.get(i)).orElse(null);
            if (path == null) {
                faults.add(
                        here,
                        "A path to write to names each element below the noun, such as ItemMasterHeader/Description, IDs/ID[@schemeName='GTIN'] or Weight/@unitCode.");
            } else if (taken.stream().anyMatch(path::clashesWith)) {
                faults.add(here, "Another field is written there, or within it.");
            } else {
                taken.add(path);
            }
        }
        return new AnnounceSpec(
                document,
                table,
                filter == null || filter.isEmpty() ? null : filter,
                TableDocuments.checkEntity(entity, at, faults),
                paths);
    }
}
