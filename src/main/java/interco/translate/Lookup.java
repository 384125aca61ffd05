package interco.translate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.record.Keys;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.rule.ValueIndex;
import interco.data.rule.ValueIndexes;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks codes up in master data. Only active records count. */
final class Lookup {
    /** So many records with one code count as disagreeing, whatever they hold. */
    private static final int MOST_RECORDS = 20;

    private final Tx tx;
    private final Translation translation;
    private final Table table;
    private final Map<String, SortedSet<String>> found = new HashMap<>();

    private Lookup(Tx tx, Translation translation) {
        this.tx = tx;
        this.translation = translation;
        table = translation.through(Catalog.of(tx));
    }

    /** For each code its translations, in order: none, one or several. */
    static Map<String, List<String>> of(Tx tx, Translation translation, Collection<String> codes) {
        Lookup lookup = new Lookup(tx, translation);
        Map<String, List<String>> translations = new HashMap<>();
        Parts.each(tx, lookup.table, List.copyOf(codes), part -> {
            Map<String, String> spelled = lookup.spell(part);
            lookup.found.clear();
            if (translation.subscription() == null) {
                lookup.inFields(Set.copyOf(spelled.values()));
            } else {
                translation
                        .source(tx, lookup.table)
                        .ifPresent(source -> lookup.inPairs(source.id(), Set.copyOf(spelled.values())));
            }
            part.forEach(code -> translations.put(
                    code, List.copyOf(lookup.found.getOrDefault(spelled.get(code), Collections.emptySortedSet()))));
        });
        return translations;
    }

    /** As they would be stored. A publisher's key need not fit this company's field. */
    private Map<String, String> spell(List<String> codes) {
        Field field = table.field(translation.from()).orElse(table.keyFields().get(0));
        return codes.stream()
                .filter(Text::isStorable)
                .collect(Collectors.toMap(
                        code -> code,
                        code -> requireNonNullElse(field.type().spell(PlainKey.of(code)), PlainKey.of(code))));
    }

    private void inFields(Set<String> codes) {
        Field from = table.field(translation.from()).orElseThrow();
        Field to = table.field(translation.to()).orElseThrow();
        ValueIndex index = translation.index(Catalog.of(tx)).orElseThrow();
        Map<String, Integer> counts = new HashMap<>();
        List<UUID> ids = ValueIndexes.of(tx)
                .find(
                        index,
                        codes.stream().map(code -> index.printOf(List.of(code))).collect(toSet()),
                        MOST_RECORDS + 1);
        Parts.each(
                tx,
                table,
                ids,
                part -> Records.byIds(tx, table, part).values().forEach(record -> {
                    String code = PlainKey.of(requireNonNullElse(record.values().get(from), ""));
                    note(
                            code,
                            counts.merge(code, 1, Integer::sum) > MOST_RECORDS
                                    ? "…"
                                    : record.values().get(to));
                }));
    }

    private void inPairs(long source, Set<String> codes) {
        boolean toOurs = Translation.OURS.equals(translation.to());
        Stream.concat(
                        Stream.concat(
                                        Stream.of(codes),
                                        Stream.of(Keys.storedSpellings(tx, table, codes).values().stream()
                                                .flatMap(List::stream)
                                                .toList()))
                                .flatMap(keys -> Records.byKeys(tx, table, keys).values().stream()),
                        toOurs ? Records.byAliases(tx, table, codes).stream() : Stream.empty())
                .filter(record -> record.isActive() && Objects.equals(record.source(), source))
                .forEach(record -> {
                    String theirs = requireNonNullElse(record.alias(), record.liveKey());
                    note(toOurs ? theirs : record.liveKey(), toOurs ? record.liveKey() : theirs);
                });
    }

    private void note(String code, @Nullable String translated) {
        if (translated != null && !translated.isBlank()) {
            found.computeIfAbsent(PlainKey.of(code), unseen -> new TreeSet<>()).add(translated);
        }
    }
}
