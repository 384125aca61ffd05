package interco.broker.spi;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;

/** A folder through which a system hands over and takes files. What is in them is the sync's to read and to write. */
public non-sealed interface FileFolder extends Connection {
    record File(String name, long size, Instant changedAt) {}

    /** Its plain files. */
    List<File> files() throws IOException;

    InputStream read(String name) throws IOException;

    /** The file must appear whole or not at all, in the place of any of that name. */
    void write(String name, InputStream content) throws IOException;
}
