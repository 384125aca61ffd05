package interco.files;

import interco.base.Refusal;
import interco.base.Text;
import interco.db.Tx;
import interco.files.export.Download;
import interco.files.export.ExportFormat;
import interco.files.read.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;

/** The files of a staged import, in pieces in the database, where any server finds them after any restart. */
public final class ImportFiles {
    public enum Part {
        UPLOAD,
        ERRORS,
        DIFFERENCES
    }

    private static final int PIECE = 1024 * 1024;

    private ImportFiles() {}

    static void store(Tx tx, long importNumber, Part part, Scratch file) {
        drop(tx, importNumber, part);
        try (InputStream in = file.read()) {
            int number = 0;
            for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
                tx.update(
                                "insert into import_piece (company_id, import, part, number, bytes) values (:company, :import, :part, :number, :bytes)")
                        .bind("import", importNumber)
                        .bind("part", part)
                        .bind("number", number++)
                        .bind("bytes", piece)
                        .execute();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Scratch fetch(Tx tx, long importNumber, Part part) {
        Scratch file = new Scratch();
        try (OutputStream out = file.write()) {
            tx.query(
                            "select bytes from import_piece where company_id = :company and import = :import and part = :part order by number")
                    .bind("import", importNumber)
                    .bind("part", part)
                    .setFetchSize(2)
                    .mapTo(byte[].class)
                    .useIterator(pieces -> {
                        while (pieces.hasNext()) {
                            out.write(pieces.next());
                        }
                    });
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    /** A list of errors or differences, to download. */
    static Download listing(Tx tx, StagedImport staged, Part part) {
        if (staged.report() == null) {
            throw Refusal.conflict("The file has not been checked yet.");
        }
        return new Download(
                Text.word(part) + ".csv", ExportFormat.CSV, fetch(tx, staged.number(), part), GZIPInputStream::new);
    }

    static void drop(Tx tx, long importNumber, Part part) {
        tx.update("delete from import_piece where company_id = :company and import = :import and part = :part")
                .bind("import", importNumber)
                .bind("part", part)
                .execute();
    }
}
