package interco.intake.mapping;

import interco.access.Companies;
import interco.base.Refusal;
import interco.broker.Shape;
import interco.broker.spi.Entry;
import interco.data.search.Filter;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.intake.held.Offer;
import interco.intake.held.SuppliedOffer;
import interco.intake.held.Withdrawal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a source's entries into offers for the company's tables. */
public final class Mapper {
    private record Route(
            Mapping.TableMap map,
            Table source,
            Filter filter,
            @Nullable String problem) {}

    private final long source;
    private final long load;
    private final String ownToken;
    private final Map<String, Route> routes = new HashMap<>();

    public Mapper(Tx tx, long source, long load, Mapping mapping, Shape shape) {
        this.source = source;
        this.load = load;
        ownToken = Companies.current(tx).token();
        for (Mapping.TableMap map : mapping.tables()) {
            shape.table(map.source())
                    .map(Shape::asTable)
                    .ifPresent(table -> routes.put(map.source(), route(map, table)));
        }
    }

    /** A filter that the publisher's table no longer suits can neither be dropped nor fail everything, so records wait. */
    private static Route route(Mapping.TableMap map, Table table) {
        try {
            return new Route(map, table, Filter.saved(table, map.filter()), null);
        } catch (Refusal refusal) {
            return new Route(
                    map,
                    table,
                    Filter.ALL,
                    "the subscription's filter must be mended, since the publisher has changed the fields that it reads");
        }
    }

    /** None for a table that is not taken. An entry that has been here before, or fails the filter, is a withdrawal. */
    public Optional<Offer> offer(Entry entry) {
        Route route = routes.get(entry.table());
        if (route == null) {
            return Optional.empty();
        }
        Map<String, @Nullable String> given = entry.values();
        long at = entry.changedAt().toEpochMilli();
        if (given == null || entry.path().contains(ownToken) || !passes(route, given)) {
            return Optional.of(
                    new Withdrawal(source, route.map.tableId(), entry.id(), at, load, entry.deletedAtOrigin()));
        }
        String path = entry.path().size() == 1 ? entry.path().get(0) : String.join(" ", entry.path());
        return Optional.of(new SuppliedOffer(
                source,
                route.map.tableId(),
                entry.id(),
                path,
                at,
                load,
                map(route.map.fields(), given),
                route.problem,
                null));
    }

    private static Slots map(List<Mapping.FieldMap> fields, Map<String, @Nullable String> given) {
        Slots values = new Slots();
        for (int i = 0; i < fields.size(); i++) {
            Mapping.FieldMap field = fields.get(i);
            String text = field.source() == null ? null : given.get(field.source());
            if (text != null || field.source() == null || given.containsKey(field.source())) {
                values.put(field.slot(), field.apply(text));
            }
        }
        return values;
    }

    public List<Offer> offers(List<Entry> entries) {
        List<Offer> offers = new ArrayList<>(entries.size());
        entries.forEach(entry -> offer(entry).ifPresent(offers::add));
        return offers;
    }

    private static boolean passes(Route route, Map<String, @Nullable String> given) {
        if (route.map.filter().isEmpty()) {
            return true;
        }
        Map<Integer, @Nullable String> bySlot = new HashMap<>();
        route.source.fields().forEach(field -> bySlot.put(field.slot(), given.get(field.code())));
        return route.filter.matches(Values.EMPTY.with(bySlot));
    }
}
