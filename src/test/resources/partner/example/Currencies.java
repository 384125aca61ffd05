package example;

import interco.broker.spi.Connection;
import interco.broker.spi.Connector;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Parameter;
import interco.broker.spi.Property;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** A connector that can only be read: the currencies that Java knows, in a language of the admin's choice. */
public final class Currencies implements Connector {
    private static final List<String> KEY = List.of("code");
    private static final EntityShape ENTITY = new EntityShape(
            "currencies", "Currencies", "", KEY, KEY, false, List.of(text("code"), text("name")), null, null, null);

    private static Property text(String name) {
        return new Property(name, "text", "", null, List.of(), null, false, false);
    }

    @Override
    public String name() {
        return "currencies";
    }

    @Override
    public String description() {
        return "The codes and names of the world's currencies.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Parameter.of("language", "Language", Parameter.Type.TEXT, "Such as en or de."));
    }

    @Override
    public Connection open(Connector.Context context) {
        return new Named(Locale.forLanguageTag(context.values().get("language")));
    }

    private record Named(Locale language) implements RecordSystem {
        private List<RemoteRecord> all() {
            return Currency.getAvailableCurrencies().stream()
                    .map(one -> RemoteRecord.of(
                            Map.of("code", one.getCurrencyCode(), "name", one.getDisplayName(language))))
                    .toList();
        }

        @Override
        public void test() {}

        @Override
        public List<EntityShape> entities() {
            return List.of(ENTITY);
        }

        @Override
        public void list(Selection selection, Predicate<List<RemoteRecord>> reader) {
            reader.test(all());
        }

        @Override
        public void listAfter(Selection selection, Property cursor, String after, Predicate<List<RemoteRecord>> reader) {
            throw new UnsupportedOperationException("No property can be a cursor.");
        }

        @Override
        public List<RemoteRecord> find(Selection selection, List<Property> by, List<List<String>> values) {
            return all().stream()
                    .filter(one -> values.contains(by.stream()
                            .map(property -> one.values().get(property.name()))
                            .toList()))
                    .toList();
        }

        @Override
        public List<Written> write(Selection selection, List<Write> writes) {
            throw new UnsupportedOperationException("No entity is writable.");
        }
    }
}
