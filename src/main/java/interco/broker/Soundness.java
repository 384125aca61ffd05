package interco.broker;

import interco.base.Text;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a party has sent against the protocol's own types, so that nothing behind it meets a surprise. */
final class Soundness {
    private static final int LONGEST_TEXT = 10_000;
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
    private static final long LARGEST_NUMBER = 1L << 53;

    /** {@link Class#getRecordComponents} makes its answer anew at each call. */
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private Soundness() {}

    /** What is wrong, if anything is: a missing member, a text that can't be stored, a number or a time out of range. */
    static Optional<String> flaw(@Nullable Object value, String name) {
        if (value instanceof Record record) {
            return Stream.of(COMPONENTS.get(record.getClass()))
                    .flatMap(component -> flaw(record, component).stream())
                    .findFirst()
                    .or(() -> record instanceof Shape shape ? shape.flaw() : Optional.empty());
        }
        if (value instanceof Collection<?> || value instanceof Map<?, ?>) {
            Stream<?> members = value instanceof Map<?, ?> map
                    ? Stream.concat(map.keySet().stream(), map.values().stream())
                    : ((Collection<?>) value).stream();
            return members.flatMap(member -> flaw(member, name).stream()).findFirst();
        }
        boolean wrong = (value instanceof String text && (text.length() > LONGEST_TEXT || !Text.isStorable(text)))
                || (value instanceof Number number && (number.longValue() < 0 || number.longValue() > LARGEST_NUMBER))
                || (value instanceof Instant time && (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)));
        return value == null || wrong
                ? Optional.of("\"%s\" is %s".formatted(name, wrong ? "out of range" : "missing or unknown"))
                : Optional.empty();
    }

    private static Optional<String> flaw(Record record, RecordComponent component) {
        try {
            Object value = component.getAccessor().invoke(record);
            return value == null && component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    ? Optional.empty()
                    : flaw(value, component.getName());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
