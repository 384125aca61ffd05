package interco.files.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import interco.base.Text;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The members by which an API's reply, around its records, says that it has only some of them. */
final class Paging {
    private static final Pattern LINK = Pattern.compile(
            "(odata)?(next|prev|previous)(page|records)?(link|url|uri|href|token|cursor|offset|info|number)?|continuation(token)?|cursor|lastevaluatedkey");
    private static final Pattern MORE =
            Pattern.compile("(has)?(more|next|prev|previous)(pages?|results|records)?|(is)?truncated");
    private static final Pattern LAST = Pattern.compile("done|(is)?last(page)?");
    private static final Pattern TOTAL = Pattern.compile(
            "(odata)?count|numfound|recordstotal|total(count|size|records|results|items|rows|elements|entries)?");
    private static final Pattern PAGE = Pattern.compile("(total)?pages|pagecount|(current|last)?page(number)?");
    private static final Pattern SKIPPED = Pattern.compile("offset|skip|startat");

    private @Nullable String sign;
    private String totalSign = "";
    private double total;

    /** Reads a member's value to its end, nested members too. */
    void read(String name, JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String inner; (inner = json.nextFieldName()) != null; ) {
                json.nextToken();
                read(LINK.matcher(Text.fold(name)).matches() && !Text.fold(name).equals("cursor") ? name : inner, json);
            }
        } else if (json.currentToken() == JsonToken.START_ARRAY) {
            json.skipChildren();
        } else if (json.currentToken() != JsonToken.VALUE_NULL) {
            note(name, json.getText());
        }
    }

    private void note(String name, String value) {
        String word = Text.fold(name);
        double number = value.matches("\\d{1,15}") ? Double.parseDouble(value) : 0;
        String said = "%s: %s".formatted(Text.quote(name), Text.shortened(value, 40));
        if ((LINK.matcher(word).matches() && !value.matches("|false|0|-1"))
                || (MORE.matcher(word).matches() && value.equals("true"))
                || (LAST.matcher(word).matches() && value.equals("false"))
                || (PAGE.matcher(word).matches() && number > 1)
                || (SKIPPED.matcher(word).matches() && !value.matches("|0|false"))) {
            sign = said;
        } else if (TOTAL.matcher(word).matches() && number > total) {
            total = number;
            totalSign = said;
        }
    }

    Optional<String> sign(int records) {
        return Optional.ofNullable(sign == null && total > records ? totalSign : sign);
    }
}
