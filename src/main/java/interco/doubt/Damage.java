package interco.doubt;

import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * That an incoming value is what a spreadsheet or a wrong encoding makes of the stored one. The stored value is the evidence: by
 * itself, an odd value is taken as it is written.
 *
 * @param repaired what was meant, where that is known
 */
public record Damage(Doubt doubt, @Nullable String repaired) {
    private static final Pattern ERROR =
            Pattern.compile("#[¡¿]?[\\p{Lu}/0_. ]{2,15}[!?]|#(N/[ABD]|NV|I/T|N/DISP|Н/Д|Δ/Υ|YOK|HIÁNYZIK"
                    + "|NENÍ_K_DISPOZICI|NEDOSTUPNÝ|GETTING_DATA|Error|Fehler)|#{3,}|Err:\\d{3}");
    private static final Pattern GUARDED_NUMBER = Pattern.compile("'\\d+");

    public static boolean isSpreadsheetError(String text) {
        return (text.startsWith("#") || text.startsWith("Err:"))
                && ERROR.matcher(text).matches();
    }

    /** For two values of a field that differ. {@code written} is the incoming one before it was read as the field's type. */
    public static Optional<Damage> of(Field field, String stored, String incoming, String written) {
        if (field.type().isNumber()) {
            return Digits.isRounded(stored, incoming, Digits.hasExponent(written))
                    ? Optional.of(new Damage(Doubt.SHORTENED, stored))
                    : Optional.empty();
        }
        return field.type() == FieldType.TEXT
                ? ofText(stored, incoming).or(() -> overGoodText(stored, incoming))
                : Optional.empty();
    }

    /** For a new key and a stored one. Either may be the damaged one, since a twin results both ways. A blank part may stand for the one above it. */
    public static Optional<Doubt> ofKey(String stored, String incoming) {
        List<String> ours = Table.keyParts(PlainKey.of(stored));
        List<String> theirs = Table.keyParts(PlainKey.of(incoming));
        Optional<Doubt> found = Optional.empty();
        for (int i = 0; i < ours.size(); i++) {
            String one = ours.get(i);
            String other = theirs.get(i);
            Optional<Doubt> doubt = one.equals(other)
                    ? Optional.empty()
                    : ofText(one, other)
                            .map(Damage::doubt)
                            .or(() -> other.isEmpty()
                                            || Resemblance.loose(one).equals(Resemblance.loose(other))
                                            || ofText(other, one).isPresent()
                                    ? Optional.of(Doubt.LOOK_ALIKE)
                                    : Optional.empty());
            if (doubt.isEmpty() && !one.equals(other)) {
                return doubt;
            }
            found = found.or(() -> doubt);
        }
        return found;
    }

    private static Optional<Damage> ofText(String stored, String incoming) {
        Doubt doubt = bySpreadsheet(stored, incoming);
        return doubt != null
                ? Optional.of(new Damage(doubt, stored))
                : Garbling.restored(stored, incoming).map(text -> new Damage(Doubt.GARBLED, text));
    }

    private static @Nullable Doubt bySpreadsheet(String stored, String incoming) {
        boolean same = Digits.isSameNumber(stored, incoming);
        if (incoming.equals("'" + stored)) {
            return Doubt.APOSTROPHE;
        }
        if (Digits.isRounded(stored, incoming, Digits.hasExponent(incoming))
                || (same && (Digits.hasExponent(stored) || Digits.hasExponent(incoming)))) {
            return Doubt.SHORTENED;
        }
        if (same
                && !stored.startsWith("+")
                && (incoming.length() < stored.length() || (stored.startsWith("0") && !incoming.startsWith("0")))) {
            return Doubt.ZEROS;
        }
        if (FalseDates.isMadeOf(stored, incoming)) {
            return Doubt.DATE;
        }
        return (same && stored.matches("\\d+") && incoming.matches("\\d+[.,]0+"))
                        || Recasting.isMadeOf(stored, incoming)
                ? Doubt.RECAST
                : null;
    }

    /** The value has been changed as well as damaged. The stored one still shows that the field's values are not like this. */
    private static Optional<Damage> overGoodText(String stored, String incoming) {
        if (isSpreadsheetError(incoming) && !isSpreadsheetError(stored)) {
            return Optional.of(new Damage(Doubt.ERROR, stored));
        }
        if (Digits.isLong(stored) && Digits.hasExponent(incoming)) {
            return Optional.of(new Damage(Doubt.SHORTENED, null));
        }
        if (GUARDED_NUMBER.matcher(incoming).matches() && !stored.startsWith("'")) {
            return Optional.of(new Damage(Doubt.APOSTROPHE, incoming.substring(1)));
        }
        return Garbling.isGarbled(incoming) && !Garbling.isGarbled(stored)
                ? Optional.of(
                        new Damage(Doubt.GARBLED, Garbling.undone(incoming).orElse(null)))
                : Optional.empty();
    }
}
