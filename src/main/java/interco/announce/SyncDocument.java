package interco.announce;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.document.Bod;
import interco.markup.WrittenPath;
import interco.markup.XmlDraft;
import interco.noun.AnnounceSpec;
import interco.noun.DocumentName;
import interco.noun.TableDocuments;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes one record as a document in Infor's form. */
public final class SyncDocument {
    public enum Action {
        ADD,
        CHANGE,
        REPLACE,
        DELETE
    }

    private final AnnounceSpec spec;
    private final Table table;
    private final String tenant;
    private final List<WrittenPath> paths;

    public SyncDocument(AnnounceSpec spec, Table table, String tenant) {
        this.spec = spec;
        this.table = table;
        this.tenant = tenant;
        paths = spec.paths().stream()
                .map(path -> spec.written(path).orElseThrow())
                .toList();
    }

    /** What is written of a record, in the order of the paths. */
    List<String> texts(Values values) {
        return spec.paths().stream()
                .map(path -> TableDocuments.mapped(
                        path.map(),
                        requireNonNullElse(values.get(table.field(path.source()).orElseThrow()), "")))
                .toList();
    }

    /** A Delete has only the key. An empty field is an empty element, so that it is cleared there too. */
    public byte[] of(Action action, Values values, long variation, Instant at) {
        String name = requireNonNull(spec.document());
        XmlDraft document = Bod.draft(
                name,
                "infor-nid:%s:%s::%s:?%s&verb=%s&variationID=%d"
                        .formatted(
                                tenant,
                                requireNonNullElse(spec.entity(), ""),
                                Table.showKey(table.keyOf(values)),
                                DocumentName.nounOf(name),
                                DocumentName.verbOf(name),
                                variation),
                at);
        XmlDraft verb = document.at("DataArea", DocumentName.verbOf(name));
        verb.at("TenantID").text(tenant);
        Optional.ofNullable(spec.entity())
                .ifPresent(entity -> verb.at("AccountingEntityID").text(entity));
        verb.at("ActionCriteria", "ActionExpression").attribute("actionCode", Text.capital(Text.word(action)));
        XmlDraft noun = document.at("DataArea", DocumentName.nounOf(name));
        List<String> texts = texts(values);
        List<XmlDraft> ids = new ArrayList<>();
        for (int i = 0; i < paths.size(); i++) {
            if (table.isKey(table.field(spec.paths().get(i).source()).orElseThrow())) {
                ids.add(noun.put(paths.get(i), texts.get(i)));
            } else if (action != Action.DELETE) {
                noun.put(paths.get(i), texts.get(i));
            }
        }
        XmlDraft id = ids.stream()
                .filter(element -> element.isNamed("ID"))
                .findFirst()
                .orElse(ids.get(0));
        Optional.ofNullable(spec.entity()).ifPresent(entity -> id.attribute("accountingEntity", entity));
        id.attribute("variationID", Long.toString(variation));
        return document.bytes();
    }
}
