package interco.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.access.Account;
import interco.access.Actor;
import interco.access.Company;
import interco.access.Role;
import interco.limit.Activities;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What every template is given besides its own model. */
public record Page(
        @Nullable Account account,
        @Nullable Actor actor,
        List<Actor> memberships,
        String formToken,
        @Nullable String notice,
        Form form,
        String path,
        Map<String, List<String>> query,
        boolean demo,
        Offers offers,
        Instant now,
        Local local,
        List<Activities.UnderWay> underWay) {
    /** What the operator has set up: mail, and the name of the provider for single sign-on. */
    public record Offers(boolean mail, @Nullable String signOn) {}

    public Company company() {
        return requireNonNull(actor).company();
    }

    public boolean isAdmin() {
        return actor != null && actor.role().covers(Role.ADMIN);
    }

    public boolean isEditor() {
        return actor != null && actor.role().covers(Role.EDITOR);
    }

    /** An address within the present company. */
    public String url(String within) {
        return "/c/" + company().code() + within;
    }

    /** This page's address with some parameters set, given as names and values. An empty value removes one. */
    public String with(String... namesAndValues) {
        return path + query(namesAndValues);
    }

    /** As {@link #with}, without the path. */
    public String query(String... namesAndValues) {
        Map<String, List<String>> changed = new LinkedHashMap<>(query);
        for (int i = 0; i < namesAndValues.length; i += 2) {
            changed.put(namesAndValues[i], List.of(namesAndValues[i + 1]));
        }
        StringJoiner text = new StringJoiner("&", "?", "").setEmptyValue("");
        changed.forEach((name, values) -> values.stream()
                .filter(value -> !value.isEmpty())
                .forEach(value -> text.add(encode(name) + "=" + encode(value))));
        return text.toString();
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
