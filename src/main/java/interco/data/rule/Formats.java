package interco.data.rule;

import com.helger.base.email.EmailAddressHelper;
import com.helger.masterdata.ean.GTINValidator;
import com.helger.masterdata.swift.BICManager;
import com.helger.masterdata.swift.IBANManager;
import com.helger.masterdata.vat.VATINSyntaxChecker;
import interco.data.table.Rule;
import java.util.Locale;

/** The well-known forms of values, with their check digits. Spaces and case are free where people write them so. */
final class Formats {
    private Formats() {}

    static boolean fits(Rule.Format format, String value) {
        String plain = value.replaceAll("\\h", "").toUpperCase(Locale.ROOT);
        return switch (format) {
            case IBAN -> plain.matches("[A-Z]{2}\\d{2}[A-Z0-9]{11,30}") && IBANManager.isValidIBAN(plain, true);
            case BIC -> BICManager.isValidBIC(plain);
            case VAT -> isVatNumber(plain.replaceAll("[.-]", ""));
            case GTIN ->
                value.matches("\\d{8}|\\d{12,14}")
                        && GTINValidator.isValidGTIN14("0".repeat(14 - value.length()) + value);
            case EMAIL -> value.length() <= 254 && EmailAddressHelper.isValid(value);
        };
    }

    /** Of a country whose check digits are not known, any number will do. */
    private static boolean isVatNumber(String plain) {
        return plain.matches("[A-Z]{2}(?=.*\\d)[A-Z0-9+*]{2,16}") && VATINSyntaxChecker.isValidVATIN(plain, true);
    }
}
