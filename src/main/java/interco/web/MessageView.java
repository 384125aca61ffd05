package interco.web;

import interco.base.Slice;
import interco.broker.Broker;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.broker.spi.FieldShape;
import interco.broker.spi.TableShape;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page of a message's content, by table. */
public record MessageView(
        String title,
        String path,
        Protocol.Message message,
        List<Section> sections,
        @Nullable String next) {
    public record Section(String table, List<String> fields, List<String> labels, List<Entry> entries) {}

    /** The tables give names and labels, as far as they still have the message's. */
    public static MessageView of(
            Tx tx,
            Broker broker,
            String title,
            String path,
            Protocol.Message message,
            List<TableShape> tables,
            Slice.Request page) {
        List<Entry> all = broker.entries(tx, message);
        int start = (int) Math.min(page.afterOr(0), all.size());
        int end = Math.min(start + page.limit(), all.size());
        List<Section> sections = new ArrayList<>();
        all.subList(start, end).stream()
                .collect(Collectors.groupingBy(Entry::table, LinkedHashMap::new, Collectors.toList()))
                .forEach((code, entries) -> {
                    Optional<TableShape> table = tables.stream()
                            .filter(shape -> shape.code().equals(code))
                            .findFirst();
                    List<String> fields = entries.stream()
                            .flatMap(
                                    entry -> entry.values() == null ? Stream.empty() : entry.values().keySet().stream())
                            .distinct()
                            .toList();
                    sections.add(new Section(
                            table.map(TableShape::name).orElse(code),
                            fields,
                            fields.stream()
                                    .map(field -> table.stream()
                                            .flatMap(shape -> shape.fields().stream())
                                            .filter(shape -> shape.code().equals(field))
                                            .map(FieldShape::label)
                                            .findFirst()
                                            .orElse(field))
                                    .toList(),
                            entries));
                });
        return new MessageView(title, path, message, sections, end < all.size() ? Integer.toString(end) : null);
    }
}
