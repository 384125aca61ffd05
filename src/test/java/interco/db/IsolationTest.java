package interco.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.access.Caller;
import interco.access.Companies;
import interco.base.Expected;
import interco.testing.TestPostgres;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IsolationTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aQueryThatForgetsItsCompanyFindsNothingOfAnothers(boolean superuser) {
        try (Database database = new Database(
                superuser ? TestPostgres.freshDatabase() : TestPostgres.ownedByAnOrdinaryRole(), Clock.systemUTC())) {
            Companies companies = new Companies(database);
            int ours = companies
                    .put(new Caller.OperatorToken(), "ours", new Companies.Spec("Ours"), Expected.ANY)
                    .value()
                    .id();
            int theirs = companies
                    .put(new Caller.OperatorToken(), "theirs", new Companies.Spec("Theirs"), Expected.ANY)
                    .value()
                    .id();
            Function<Tx, List<String>> forgetful = tx -> tx.query("select subject from audit_entry")
                    .mapTo(String.class)
                    .list();

            assertThat(database.in(ours, forgetful)).containsExactly("Ours");
            assertThat(database.shared(forgetful)).isEmpty();
            assertThat(database.<Integer>in(
                            ours,
                            tx -> tx.update("delete from audit_entry where company_id = :other")
                                    .bind("other", theirs)
                                    .execute()))
                    .isZero();
            assertThatThrownBy(() -> database.run(
                            ours,
                            tx -> tx.update("insert into change_counter (company_id) values (:other)")
                                    .bind("other", theirs)
                                    .execute()))
                    .rootCause()
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42501"));
            assertThat(database.in(theirs, forgetful)).containsExactly("Theirs");
        }
    }

    @Test
    void everyTableOfACompanyIsUnderForcedRowSecurity() {
        try (Database database = new Database(TestPostgres.freshDatabase(), Clock.systemUTC())) {
            List<String> open =
                    database.shared(tx -> tx.query("""
                    select relname from pg_class
                    where relkind = 'r' and relnamespace = 'public'::regnamespace and not (relrowsecurity and relforcerowsecurity)""").mapTo(String.class).list());
            assertThat(open)
                    .containsExactlyInAnyOrder(
                            "flyway_schema_history",
                            "environment",
                            "company",
                            "account",
                            "session",
                            "identity",
                            "sign_in_attempt",
                            "job");
        }
    }

    @Test
    void aUrlIsPrintedWithoutItsPassword() {
        DatabaseUrl url = DatabaseUrl.parse("postgres://ann:p%40ss+word@db.example:5433/interco?sslmode=require");
        assertThat(url.password()).isEqualTo("p@ss+word");
        assertThat(url).hasToString("postgresql://db.example:5433/interco");
        assertThat(DatabaseUrl.parse("jdbc:postgresql://db.example/x?password=secret")
                        .toString())
                .doesNotContain("secret");
    }
}
