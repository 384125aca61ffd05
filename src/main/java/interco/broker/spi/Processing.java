package interco.broker.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a subscription does with its messages. */
public interface Processing extends Plugin {
    /** What the environment does for a processing, within the transaction that marks the message as processed. */
    interface Context {
        /** The topic's tables, as of this message. */
        List<TableShape> tables();

        /** Maps entries to the company's tables and writes them. One that can't be applied is held, with its reason. */
        void write(List<Entry> entries);
    }

    /** Itself, as one company has filled in its {@link #settings}. It is called for each use, and throws {@link IllegalArgumentException} for settings that can't be right. */
    default Processing with(Map<String, String> settings) {
        return this;
    }

    /** Called for each message, in order. If it throws, nothing is written and the message is tried again later. Messages may share a transaction, so the ones just before it may come again too. It also gets entries that are no message, and may not be stored: for a preview, or to end a deadlock. */
    void processMessage(List<Entry> entries, Context context);

    /** Proposes the table that a source table should fill: by default the one with its code, or else its name. */
    default Optional<TableShape> proposeTable(TableShape source, List<TableShape> targets) {
        return targets.stream()
                .filter(target -> target.code().equals(source.code()))
                .findFirst()
                .or(() -> targets.stream()
                        .filter(target -> alike(target.name(), source.name()))
                        .findFirst());
    }

    /** Proposes the field that a source field should fill: by default the one with its code, or else its label. */
    default Optional<FieldShape> proposeField(FieldShape source, List<FieldShape> targets) {
        return targets.stream()
                .filter(target -> target.code().equals(source.code()))
                .findFirst()
                .or(() -> targets.stream()
                        .filter(target -> alike(target.label(), source.label()))
                        .findFirst());
    }

    private static boolean alike(String one, String other) {
        return one.replaceAll("[\\s._-]", "").equalsIgnoreCase(other.replaceAll("[\\s._-]", ""));
    }
}
