package interco.data.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.base.Packer;
import interco.data.record.Records;
import interco.data.table.Slots;
import interco.data.table.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A batch of changes as the log stores it. It is binary, since it is a third of all that a write puts on disk.
 *
 * <p>Its first byte is the {@link #VERSION}. Version 0 has no such byte, and is otherwise the same as 1. Each change is a letter for its event, its flags, id, version, previous batch, the distance of its time from that of the change
 * before it, and its values. Then come the parts that its flags announce, in their order. Ids are 16 bytes, numbers are {@linkplain
 * Packer#compact(long) compact}, and a text is its length and its UTF-8, with the empty one for null.
 */
public final class ChangeFormat {
    /** Below the first of {@link #LETTERS}, with which a batch of version 0 begins. */
    private static final byte VERSION = 1;

    private static final int OFFERED = 1;
    private static final int WAS_OFFERED = 1 << 1;
    private static final int HAS_OFFERED_ID = 1 << 2;
    private static final int HAS_EARLIER_ID = 1 << 3;
    private static final int HAS_REPLACED = 1 << 4;

    /** Without it, the path and the source are those of the change before. */
    private static final int HAS_SUPPLY = 1 << 5;

    private static final int HAS_PINS = 1 << 6;
    private static final int REROUTED = 1 << 7;
    private static final int CANCELLED = 1 << 8;
    private static final int CARRIED = 1 << 9;
    private static final int ERASED = 1 << 10;
    private static final int MERGED = 1 << 11;

    private static final String LETTERS = "CUWDN";
    private static final List<Change.Event> EVENTS = List.of(
            Change.Event.CREATED,
            Change.Event.UPDATED,
            Change.Event.WITHDRAWN,
            Change.Event.DELETED,
            Change.Event.NONE);

    /** What the first change is compared with. */
    private static final Change START = Change.erasure(Records.FIRST_ID, 0, Change.Event.NONE, 0, 0);

    private ChangeFormat() {}

    public static byte[] write(List<Change> changes) {
        int bytes = 0;
        for (Change change : changes) {
            bytes += 64 + change.values().stored().length;
        }
        Packer out = new Packer(bytes + 1).int8(VERSION);
        Change before = START;
        for (Change change : changes) {
            write(out, change, before);
            before = change;
        }
        return out.toBytes();
    }

    private static int flags(Change change, Change before) {
        UUID offeredAs = change.offeredAs();
        UUID wasOfferedAs = change.wasOfferedAs();
        return (offeredAs != null ? OFFERED : 0)
                | (wasOfferedAs != null ? WAS_OFFERED : 0)
                | (offeredAs != null && !offeredAs.equals(change.id()) ? HAS_OFFERED_ID : 0)
                | (wasOfferedAs != null && !wasOfferedAs.equals(offeredAs) ? HAS_EARLIER_ID : 0)
                | (change.replaced().isEmpty() ? 0 : HAS_REPLACED)
                | (change.path().equals(before.path()) && Objects.equals(change.source(), before.source())
                        ? 0
                        : HAS_SUPPLY)
                | (change.pinned().isEmpty() && change.overridden().isEmpty() ? 0 : HAS_PINS)
                | (change.rerouted() ? REROUTED : 0)
                | (change.cancelled() ? CANCELLED : 0)
                | (change.carried() ? CARRIED : 0)
                | (change.erased() ? ERASED : 0)
                | (change.mergedInto() != null ? MERGED : 0);
    }

    private static void write(Packer out, Change change, Change before) {
        int flags = flags(change, before);
        byte[] values = change.values().stored();
        out.int8(LETTERS.charAt(EVENTS.indexOf(change.event())))
                .compact(flags)
                .id(change.id())
                .compact(change.version())
                .compact(change.previous())
                .compact(change.changedAt() - before.changedAt())
                .compact(values.length)
                .bytes(values);
        if (has(flags, HAS_OFFERED_ID)) {
            out.id(requireNonNull(change.offeredAs()));
        }
        if (has(flags, HAS_EARLIER_ID)) {
            out.id(requireNonNull(change.wasOfferedAs()));
        }
        if (has(flags, HAS_REPLACED)) {
            write(out, change.replaced());
        }
        if (has(flags, HAS_SUPPLY)) {
            write(out, change.path());
            out.compact(change.source() == null ? 0 : change.source());
        }
        if (has(flags, HAS_PINS)) {
            out.compact(change.pinned().size());
            change.pinned().forEach(out::compact);
            write(out, change.overridden());
        }
        if (has(flags, MERGED)) {
            out.id(requireNonNull(change.mergedInto()));
        }
    }

    private static void write(Packer out, Map<Integer, @Nullable String> values) {
        out.compact(values.size());
        values.forEach((slot, value) -> write(out.compact(slot), value));
    }

    private static void write(Packer out, @Nullable String text) {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
        out.compact(bytes.length).bytes(bytes);
    }

    private static boolean has(int flags, int flag) {
        return (flags & flag) != 0;
    }

    public static List<Change> read(byte[] batch) {
        List<Change> changes = new ArrayList<>();
        Change last = START;
        ByteBuffer in = ByteBuffer.wrap(batch);
        int version = in.hasRemaining() && LETTERS.indexOf(batch[0]) < 0 ? in.get() : 0;
        if (version > VERSION) {
            throw new IllegalStateException(
                    "The change log has a batch in format %d, which a later release has written.".formatted(version));
        }
        while (in.hasRemaining()) {
            last = read(in, last);
            changes.add(last);
        }
        return changes;
    }

    private static Change read(ByteBuffer in, Change before) {
        Change.Event event = EVENTS.get(LETTERS.indexOf(in.get()));
        int flags = small(in);
        UUID id = id(in);
        long version = Packer.readCompact(in);
        long previous = Packer.readCompact(in);
        long changedAt = before.changedAt() + Packer.readCompact(in);
        Values values = Values.read(bytes(in));
        UUID offeredAs = has(flags, HAS_OFFERED_ID) ? id(in) : has(flags, OFFERED) ? id : null;
        UUID wasOfferedAs = has(flags, HAS_EARLIER_ID) ? id(in) : has(flags, WAS_OFFERED) ? offeredAs : null;
        Map<Integer, @Nullable String> replaced = has(flags, HAS_REPLACED) ? slots(in) : Map.of();
        String path = before.path();
        Long source = before.source();
        if (has(flags, HAS_SUPPLY)) {
            path = new String(bytes(in), UTF_8);
            long number = Packer.readCompact(in);
            source = number == 0 ? null : Long.valueOf(number);
        }
        Set<Integer> pinned = has(flags, HAS_PINS) ? pins(in) : Set.of();
        return new Change(
                id,
                version,
                event,
                values,
                replaced,
                previous,
                changedAt,
                wasOfferedAs,
                offeredAs,
                path,
                has(flags, REROUTED),
                has(flags, CANCELLED),
                pinned,
                has(flags, CARRIED),
                source,
                has(flags, HAS_PINS) ? slots(in) : Map.of(),
                has(flags, ERASED),
                has(flags, MERGED) ? id(in) : null);
    }

    private static int small(ByteBuffer in) {
        return (int) Packer.readCompact(in);
    }

    private static UUID id(ByteBuffer in) {
        return new UUID(in.getLong(), in.getLong());
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[small(in)];
        in.get(bytes);
        return bytes;
    }

    private static Set<Integer> pins(ByteBuffer in) {
        Set<Integer> pins = new TreeSet<>();
        for (int left = small(in); left > 0; left--) {
            pins.add(small(in));
        }
        return pins;
    }

    private static Map<Integer, @Nullable String> slots(ByteBuffer in) {
        Map<Integer, @Nullable String> values = new Slots();
        for (int left = small(in); left > 0; left--) {
            int slot = small(in);
            byte[] text = bytes(in);
            values.put(slot, text.length == 0 ? null : new String(text, UTF_8));
        }
        return values;
    }
}
