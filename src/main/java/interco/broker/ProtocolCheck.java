package interco.broker;

import interco.base.Text;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a party has sent against the protocol's own types, so that nothing behind it meets a surprise. */
final class ProtocolCheck {
    private static final int LONGEST_TEXT = 10_000;
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
    private static final long LARGEST_NUMBER = 1L << 53;

    private record Member(String name, Method accessor, boolean optional) {}

    /** Reflection makes its answers anew at each call. */
    private static final ClassValue<List<Member>> MEMBERS = new ClassValue<>() {
        @Override
        protected List<Member> computeValue(Class<?> type) {
            return Stream.of(type.getRecordComponents())
                    .map(part -> new Member(
                            part.getName(),
                            part.getAccessor(),
                            part.getAnnotatedType().isAnnotationPresent(Nullable.class)))
                    .toList();
        }
    };

    private ProtocolCheck() {}

    /** What is wrong, if anything is: a missing member, a text that can't be stored, a number or a time out of range. */
    static Optional<String> flaw(@Nullable Object value, String name) {
        if (value instanceof Record record) {
            return first(MEMBERS.get(record.getClass()), member -> flaw(record, member))
                    .or(() -> record instanceof Shape shape ? shape.flaw() : Optional.empty());
        }
        if (value instanceof Map<?, ?> map) {
            return flaw(map.keySet(), name).or(() -> flaw(map.values(), name));
        }
        if (value instanceof Collection<?> items) {
            return first(items, item -> flaw(item, name));
        }
        boolean wrong = (value instanceof String text && (text.length() > LONGEST_TEXT || !Text.isStorable(text)))
                || (value instanceof Number number && (number.longValue() < 0 || number.longValue() > LARGEST_NUMBER))
                || (value instanceof Instant time && (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)));
        return value == null || wrong
                ? Optional.of("\"%s\" is %s".formatted(name, wrong ? "out of range" : "missing or unknown"))
                : Optional.empty();
    }

    private static <T> Optional<String> first(Collection<T> items, Function<T, Optional<String>> check) {
        for (T item : items) {
            Optional<String> flaw = check.apply(item);
            if (flaw.isPresent()) {
                return flaw;
            }
        }
        return Optional.empty();
    }

    private static Optional<String> flaw(Record record, Member member) {
        try {
            Object value = member.accessor.invoke(record);
            // A record's values may be longer than any other text, and its table judges them.
            if (record instanceof Protocol.ChangeRequest request && member.name.equals("values") && value != null) {
                return flaw(request.values().keySet(), member.name);
            }
            return value == null && member.optional ? Optional.empty() : flaw(value, member.name);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
