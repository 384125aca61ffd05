package interco.builtin.businesscentral;

import static java.util.stream.Collectors.toSet;

import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Business Central's description leaves unsaid of its entities. */
final class Entities {
    /** Those that belong to no company. */
    private static final Set<String> OF_THE_ENVIRONMENT = Set.of(
            "entityDefinitions",
            "companies",
            "subscriptions",
            "externaleventsubscriptions",
            "externalbusinesseventdefinitions",
            "apicategoryroutes");

    /** To write an item's inventory posts a stock adjustment. The rest are calculated. */
    private static final Pattern NEVER_WRITTEN = Pattern.compile(
            "id|systemId|inventory|balance|balanceDue|netChange|taxAreaDisplayName|lastModifiedDateTime|system(Created|Modified)(At|By)");

    private static final String PARTY =
            "no:number name:displayName address:addressLine1 address_2:addressLine2 city:city county:state country_region_code:country post_code:postalCode phone_no:phoneNumber email:email vat_registration_no:taxRegistrationNumber currency_code:currencyCode payment_terms_code:paymentTermsId payment_method_code:paymentMethodId blocked:blocked";
    private static final String DIMENSION = "code:code name:displayName consolidation_code:consolidationCode";

    private static final Map<String, EntityShape.Ready> READY = Map.of(
            "vendors", ready("vendor", PARTY),
            "customers",
                    ready(
                            "customer",
                            PARTY
                                    + " credit_limit_lcy:creditLimit salesperson_code:salespersonCode shipment_method_code:shipmentMethodId"),
            "items",
                    ready(
                            "item",
                            "no:number description:displayName description_2:displayName2 type:type base_unit_of_measure:baseUnitOfMeasureCode item_category_code:itemCategoryCode unit_price:unitPrice unit_cost:unitCost gtin:gtin blocked:blocked inventory_posting_group:inventoryPostingGroupCode gen_prod_posting_group:generalProductPostingGroupCode"),
            // The page binds the invoice's precision to a property that is named for the amount's.
            "currencies",
                    ready(
                            "currency",
                            "code:code description:displayName symbol:symbol amount_decimal_places:amountDecimalPlaces invoice_rounding_precision:amountRoundingPrecision"),
            "paymentTerms",
                    ready(
                            "payment-terms",
                            "code:code description:displayName due_date_calculation:dueDateCalculation discount_date_calculation:discountDateCalculation discount_percent:discountPercent calc_pmt_disc_on_cr_memos:calculateDiscountOnCreditMemos"),
            "countriesRegions", ready("country", "code:code name:displayName"),
            "unitsOfMeasure",
                    ready(
                            "unit-of-measure",
                            "code:code description:displayName international_standard_code:internationalStandardCode symbol:symbol"),
            "accounts",
                    ready(
                            "gl-account",
                            "no:number name:displayName account_type:accountType account_category:category direct_posting:directPosting blocked:blocked consol_debit_acc:consolidationDebitAccount consol_credit_acc:consolidationCreditAccount"),
            "dimensions", ready("dimension", DIMENSION),
            "dimensionValues", ready("dimension-value", DIMENSION + " dimension_code:dimensionId"));

    private Entities() {}

    private static EntityShape.Ready ready(String template, String pairs) {
        return new EntityShape.Ready(
                template,
                Stream.of(pairs.split(" "))
                        .map(pair -> pair.split(":"))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    static List<EntityShape> of(List<EntityShape> described) {
        Set<String> sets = described.stream().map(EntityShape::name).collect(toSet());
        return described.stream()
                .filter(entity -> !OF_THE_ENVIRONMENT.contains(entity.name()))
                .map(entity -> completed(entity, sets))
                .toList();
    }

    private static EntityShape completed(EntityShape entity, Set<String> sets) {
        List<String> key = entity.name().equals("dimensionValues")
                ? List.of("dimensionId", "code")
                : Stream.of("number", "no", "code")
                        .filter(name -> entity.property(name).isPresent())
                        .findFirst()
                        .map(List::of)
                        .orElse(entity.id());
        String words = entity.name().replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
        return new EntityShape(
                entity.name(),
                words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1),
                entity.address(),
                entity.id(),
                key,
                entity.writable(),
                entity.properties().stream()
                        .map(property -> completed(property, sets))
                        .toList(),
                entity.cursor(),
                entity.blocking(),
                READY.get(entity.name()));
    }

    private static Property completed(Property property, Set<String> sets) {
        return new Property(
                property.name(),
                property.type(),
                IdCodes.setOf(property.name()).filter(sets::contains).isPresent()
                        ? IdCodes.OWN_TYPE
                        : property.ownType(),
                property.maxLength(),
                property.options(),
                property.blank(),
                property.writable() && !NEVER_WRITTEN.matcher(property.name()).matches(),
                property.caseless());
    }
}
