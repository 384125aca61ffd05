package interco.web.lists;

import interco.base.Text;
import interco.data.search.Everywhere;
import interco.web.Site;
import java.util.List;
import java.util.Optional;

/** The one search box for all of a company's tables. */
public final class SearchPage {
    private SearchPage() {}

    public static void register(Site site) {
        site.get(
                "/search",
                visit -> visit.show(
                        "lists/search.jte",
                        Optional.ofNullable(visit.form().given("q"))
                                .filter(Text::isStorable)
                                .map(text -> visit.read(tx -> Everywhere.find(tx, text)))
                                .orElse(List.of())));
    }
}
