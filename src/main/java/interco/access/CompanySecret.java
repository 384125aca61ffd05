package interco.access;

import interco.base.Ids;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A secret that names its company, so that it can be looked up in that company's transaction. Only its hash is kept. */
record CompanySecret(int company, String text) {
    private static final Pattern FORM = Pattern.compile("ic_(\\d{1,9})_\\p{XDigit}{48}");

    static CompanySecret create(int company) {
        return new CompanySecret(company, "ic_" + company + "_" + Ids.secret());
    }

    static Optional<CompanySecret> parse(String text) {
        Matcher form = FORM.matcher(text);
        return form.matches()
                ? Optional.of(new CompanySecret(Integer.parseInt(form.group(1)), text))
                : Optional.empty();
    }

    String hash() {
        return Ids.hash(text);
    }
}
