package interco.source;

import static interco.testing.TestCompany.json;

import interco.testing.TestCompany;
import java.time.Duration;
import java.util.List;

/** A source of a company's items, with what a test posts to it in loose JSON. */
record TestSource(TestCompany company, Sender sender) {
    static final String SOURCE = "sources/in";

    TestSource(TestCompany company, String settings) {
        this(
                company,
                new Sender(company.put(
                        SOURCE,
                        "{table: 'item', auth: {scheme: 'bearer'}, %s}",
                        settings.isEmpty() ? "name: 'In'" : settings)));
    }

    /** Headers are given as names and values. Time passes, so that what people do next is later. */
    TestSource post(String body, String... headers) {
        sender.post(json(body).toString(), headers).ok();
        return settled();
    }

    TestSource settled() {
        company.world().settle();
        company.world().pass(Duration.ofSeconds(1));
        return this;
    }

    /** Why each record is held. */
    List<String> held() {
        return company.texts(SOURCE + "/held", "detail");
    }

    /** Answers the first held record's doubt. */
    TestSource mend(String mend) {
        company.post(SOURCE + "/held/" + company.texts(SOURCE + "/held", "id").get(0) + "/mend", "{mend: '%s'}", mend);
        return settled();
    }

    List<String> rows() {
        return company.rows("item");
    }
}
