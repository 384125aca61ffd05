package interco.control;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;

/** A company whose vendors' bank accounts need approval, with two admins who count as different people. */
record Guarded(TestCompany author, TestCompany approver) {
    static Guarded in(World world) {
        TestCompany company = world.company().table("vendor", "no", "name", "iban");
        company.upsert("vendor", "{no: '1', name: 'Acme', iban: 'A'}", "{no: '2', name: 'Bolt', iban: 'B'}");
        company.patch("tables/vendor", "{approval: ['iban']}");
        return new Guarded(company.withRole("admin"), company.withRole("admin"));
    }

    /** The path of the proposal that a reply names. */
    static String proposal(Reply reply) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(202);
        return "proposals/" + reply.json().get("proposal").asText();
    }

    String propose(String key, String values, String query) {
        return proposal(author.send("PATCH", author.pathOf("vendor", key) + query, "{values: %s}", values));
    }

    List<String> pending() {
        return author.texts("proposals?state=pending", "id").stream()
                .map(id -> "proposals/" + id)
                .toList();
    }

    List<String> vendors() {
        return author.rows("vendor");
    }
}
