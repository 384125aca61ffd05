package interco.builtin.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SQL Server is not run, so its errors are made as its driver makes them. */
class SqlFailureTest {
    @ParameterizedTest
    @CsvSource({
        "229, S0005, The INSERT permission was denied, false, false",
        "9002, S0002, The transaction log is full, false, false",
        "547, 23000, The INSERT statement conflicted with the FOREIGN KEY constraint, true, true",
        "547, 23000, The INSERT statement conflicted with the CHECK constraint, true, false",
        "50000, S0001, A trigger's own words, true, false"
    })
    void sqlServersNumbersTellARowsFaultFromItsOwn(
            int number, String state, String words, boolean ofARow, boolean missing) {
        SqlFailure failure = SqlFailure.of(Dialect.SQLSERVER, new SQLException(words, state, number));

        assertThat(List.of(failure.isAboutARow(), failure.isMissingReference())).containsExactly(ofARow, missing);
    }
}
