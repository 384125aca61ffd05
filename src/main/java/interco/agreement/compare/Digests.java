package interco.agreement.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.broker.spi.Entry;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * A range's digests: one of its ids, and one for each field, so that a subscriber can compare the fields that it takes without saying which.
 * Each is a sum, so the order of the records doesn't count. docs/protocol.md has the format.
 */
final class Digests {
    private static final int ID_BYTES = 16;

    private final long[] sums;

    Digests(int fields) {
        sums = new long[1 + fields];
    }

    static boolean fits(byte[] digests, int fields) {
        return digests.length == Long.BYTES * (1 + fields);
    }

    private static long hash(UUID id, @Nullable String value) {
        byte[] text = requireNonNullElse(value, "").getBytes(UTF_8);
        return MurmurHash3.hash128x64(ByteBuffer.allocate(ID_BYTES + text.length)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .put(text)
                .array())[0];
    }

    void addRecord(UUID id) {
        sums[0] += hash(id, null);
    }

    void addValue(int field, UUID id, @Nullable String value) {
        if (value != null) {
            sums[1 + field] += hash(id, value);
        }
    }

    /** Its values must come in the order of the fields. */
    void add(Entry entry) {
        addRecord(entry.id());
        int[] field = {0};
        requireNonNull(entry.values()).forEach((code, value) -> addValue(field[0]++, entry.id(), value));
    }

    byte[] bytes() {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * sums.length);
        bytes.asLongBuffer().put(sums);
        return bytes.array();
    }

    /** {@code places} tells, for each of these fields, which of the other's it is. */
    boolean agreeWith(byte[] other, int[] places) {
        ByteBuffer theirs = ByteBuffer.wrap(other);
        return sums[0] == theirs.getLong(0)
                && IntStream.range(0, places.length)
                        .allMatch(i -> sums[1 + i] == theirs.getLong(Long.BYTES * (1 + places[i])));
    }
}
