package interco.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import interco.data.record.Source;
import interco.db.Tx;
import interco.files.read.FormulaGuard;
import interco.intake.apply.HeldDecisions;
import interco.subscribe.Subscription;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** The download of one side's keys or codes against the other's. */
public final class KeyList {
    private KeyList() {}

    /** A publisher's keys, for the records that were adopted or created under another. */
    public static void write(Context ctx, Tx tx, Subscription subscription) {
        write(
                ctx,
                subscription.code() + "-keys",
                List.of("Table", "Publisher's key", "Our key"),
                line -> HeldDecisions.keys(tx, requireNonNull(Source.all(tx).get(subscription.id())), line));
    }

    public static void write(Context ctx, String name, List<String> heads, Consumer<Consumer<List<String>>> lines) {
        StringWriter text = new StringWriter().append('\uFEFF');
        try (CsvWriter csv = CsvWriter.builder().build(text)) {
            csv.writeRecord(heads);
            lines.accept(
                    line -> csv.writeRecord(line.stream().map(FormulaGuard::add).toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ctx.contentType("text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=\"%s.csv\"".formatted(name))
                .result(text.toString().getBytes(UTF_8));
    }
}
