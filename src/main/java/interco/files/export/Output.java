package interco.files.export;

import org.jspecify.annotations.Nullable;

/** A file of rows that is being written. Closing it closes its stream. */
public interface Output extends AutoCloseable {
    /** Stored values, one for each column. */
    void write(@Nullable String[] values);

    @Override
    void close();
}
