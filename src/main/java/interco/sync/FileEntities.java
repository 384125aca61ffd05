package interco.sync;

import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.connector.OpenConnector;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.files.FileRecords;
import interco.files.read.Scratch;
import interco.sync.remote.FolderFiles;
import interco.sync.state.SyncSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder's files as entities. A file's properties are its columns, and take their types from the fields that they are for. */
record FileEntities(FileRecords files, int company, OpenConnector connector) {
    /** How an import would read the newest file of a pattern that has anything in it, if there is one. */
    Optional<FileRecords.Columns> columns(String pattern, String table) {
        return FolderFiles.newest(FolderFiles.matching(connector, pattern).stream()
                        .filter(file -> file.size() > 0)
                        .toList())
                .map(file -> {
                    try (Scratch copy = FolderFiles.download(connector, file)) {
                        return files.columns(company, copy, table);
                    }
                });
    }

    static List<SyncSpec.FieldSpec> fields(Table table, Optional<FileRecords.Columns> columns) {
        return table.fields().stream()
                .flatMap(field -> Stream.ofNullable(
                                columns.isPresent() ? columns.get().names().get(field.code()) : field.label())
                        .map(name -> SyncSpec.FieldSpec.of(field.code(), name)))
                .toList();
    }

    static EntityShape of(String pattern, Table table, List<SyncSpec.FieldSpec> fields) {
        List<Property> properties = new ArrayList<>();
        for (SyncSpec.FieldSpec one : fields) {
            Optional<Field> field = table.field(one.field())
                    .filter(found -> one.map() == null || one.map().isEmpty());
            properties.add(new Property(
                    requireNonNullElse(one.remote(), ""),
                    Text.word(field.map(Field::type).orElse(FieldType.TEXT)),
                    "",
                    null,
                    field.map(Field::options).orElse(List.of()),
                    null,
                    true,
                    false));
        }
        List<String> key = table.layout().key().stream()
                .flatMap(code ->
                        fields.stream().filter(one -> code.equals(one.field())).limit(1))
                .map(one -> requireNonNullElse(one.remote(), ""))
                .toList();
        return new EntityShape(pattern, pattern, "", key, key, true, properties, null, null, null);
    }
}
