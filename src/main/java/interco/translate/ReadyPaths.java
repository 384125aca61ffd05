package interco.translate;

import java.util.List;

/** Where the usual documents have their codes. */
public record ReadyPaths(String documents, String codes, String xpath) {
    private static final String OAGIS = "OAGIS orders";
    private static final String ORDERS = "Peppol orders";
    private static final String INVOICES = "Peppol invoices and credit notes";

    public static final List<ReadyPaths> ALL = List.of(
            new ReadyPaths(OAGIS, "Items", "/*/DataArea/*/*/Item/ItemID/ID | /*/DataArea/*/*/Item/ID"),
            new ReadyPaths(OAGIS, "Units", "/*/DataArea/*/*/Quantity/@unitCode"),
            new ReadyPaths(OAGIS, "The customer", "//CustomerParty/PartyIDs/ID | //CustomerParty/ID"),
            new ReadyPaths(OAGIS, "The supplier", "//SupplierParty/PartyIDs/ID | //SupplierParty/ID"),
            new ReadyPaths(ORDERS, "The seller's items", "/*/OrderLine/LineItem/Item/SellersItemIdentification/ID"),
            new ReadyPaths(ORDERS, "The buyer's items", "/*/OrderLine/LineItem/Item/BuyersItemIdentification/ID"),
            new ReadyPaths(ORDERS, "Standard item numbers", "/*/OrderLine/LineItem/Item/StandardItemIdentification/ID"),
            new ReadyPaths(ORDERS, "Units", "/*/OrderLine/LineItem/Quantity/@unitCode"),
            new ReadyPaths(ORDERS, "The buyer", "/*/BuyerCustomerParty/Party/PartyIdentification/ID"),
            new ReadyPaths(ORDERS, "The seller", "/*/SellerSupplierParty/Party/PartyIdentification/ID"),
            new ReadyPaths(INVOICES, "The seller's items", "/*/*/Item/SellersItemIdentification/ID"),
            new ReadyPaths(INVOICES, "The buyer's items", "/*/*/Item/BuyersItemIdentification/ID"),
            new ReadyPaths(INVOICES, "Standard item numbers", "/*/*/Item/StandardItemIdentification/ID"),
            new ReadyPaths(
                    INVOICES,
                    "Units",
                    "/*/InvoiceLine/InvoicedQuantity/@unitCode | /*/CreditNoteLine/CreditedQuantity/@unitCode"),
            new ReadyPaths(INVOICES, "The buyer", "/*/AccountingCustomerParty/Party/PartyIdentification/ID"),
            new ReadyPaths(INVOICES, "The seller", "/*/AccountingSupplierParty/Party/PartyIdentification/ID"));
}
