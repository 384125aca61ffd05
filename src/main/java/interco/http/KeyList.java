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

/** The download of a publisher's keys against this company's, for the records that were adopted or created under another. */
public final class KeyList {
    private KeyList() {}

    public static void write(Context ctx, Tx tx, Subscription subscription) {
        StringWriter text = new StringWriter().append('\uFEFF');
        try (CsvWriter csv = CsvWriter.builder().build(text)) {
            csv.writeRecord("Table", "Publisher's key", "Our key");
            HeldDecisions.keys(
                    tx,
                    requireNonNull(Source.all(tx).get(subscription.id())),
                    line -> csv.writeRecord(line.stream().map(FormulaGuard::add).toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ctx.contentType("text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=\"%s-keys.csv\"".formatted(subscription.code()))
                .result(text.toString().getBytes(UTF_8));
    }
}
