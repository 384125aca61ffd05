package interco.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import interco.base.Text;
import interco.intake.held.PostedOffer;
import interco.intake.held.RecordOffer;
import interco.source.format.SourceSpec;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A change of a source that answers a held record's doubt, and all like it from then on. */
public record Mend(String code, String label, @JsonIgnore Consumer<ObjectNode> change) {
    public static List<Mend> of(WebhookSource source, RecordOffer offer) {
        return !(offer instanceof PostedOffer posted)
                ? List.of()
                : posted.doubts().stream()
                        .limit(1)
                        .flatMap(doubt -> of(source, doubt, requireNonNullElse(doubt.subject(), "")))
                        .toList();
    }

    private static Stream<Mend> of(WebhookSource source, PostedOffer.Doubted doubt, String subject) {
        String name = Text.quote(subject);
        String kind = Text.word(doubt.kind());
        return switch (doubt.kind()) {
            case EVENT ->
                Stream.of(
                        new Mend(
                                "delete",
                                "Let %s delete".formatted(name),
                                spec -> spec.withObjectProperty("events").put(subject, "delete")),
                        new Mend(
                                "change",
                                "Take it as a change",
                                spec -> spec.withObjectProperty("events").put(subject, "change")),
                        new Mend(
                                "ignore",
                                "Pass it over",
                                spec -> spec.withObjectProperty("events").put(subject, "ignore")));
            case OTHER_TABLE ->
                Stream.of(
                        new Mend(
                                "ignore",
                                "Pass over " + name,
                                spec -> spec.withObjectProperty("databaseTables")
                                        .put(subject, false)),
                        new Mend("also", "Take it too", spec -> take(spec, source, subject, true)),
                        new Mend("instead", "Take it instead", spec -> take(spec, source, subject, false)));
            case CHANGED_KEY ->
                Stream.of(
                        new Mend("follow", "Follow rows by " + subject.substring(1), spec -> spec.put("id", subject)),
                        new Mend(
                                "accept",
                                doubt.kind().acceptance(),
                                spec -> spec.withObjectProperty("doubts").put(kind, "accept")));
            default ->
                Stream.concat(
                        Stream.ofNullable(doubt.repairable() ? doubt.kind().repair() : null)
                                .map(label -> new Mend(
                                        "repair",
                                        label,
                                        spec -> spec.withObjectProperty("doubts")
                                                .put(kind, "repair"))),
                        Stream.of(new Mend(
                                "accept",
                                doubt.kind().acceptance(),
                                spec -> spec.withObjectProperty("doubts").put(kind, "accept"))));
        };
    }

    private static void take(ObjectNode spec, WebhookSource source, String table, boolean othersToo) {
        ObjectNode tables = spec.withObjectProperty("databaseTables");
        List<String> taken = tables.propertyStream()
                .filter(one -> one.getValue().asBoolean())
                .map(Map.Entry::getKey)
                .toList();
        (taken.isEmpty() ? Stream.ofNullable(source.firstTable()) : taken.stream())
                .forEach(other -> tables.put(other, othersToo));
        tables.put(table, true);
    }

    SourceSpec applyTo(SourceSpec spec) {
        ObjectNode json = Json.tree(spec);
        change.accept(json);
        return Json.MAPPER.convertValue(json, SourceSpec.class);
    }
}
