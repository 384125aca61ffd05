package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Region;
import interco.data.table.FieldType;
import java.time.OffsetDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            de-DE | 1.250     | 1250
            de-DE | 1.25      | 1.25
            en-US | 1,250     | 1250
            fr-FR | 1.250     | 1.250
            fr-FR | 1 250,5   | 1250.5
            fr-FR | 1.234,50  | 1234.50
            de-CH | 1,250     | 1.250
            de-CH | 1'250.50  | 1250.50
            es-ES | 1.250     | 1250
            en-IN | 12,34,567 | 1234567
            """)
    void aMarkGroupsThousandsOnlyWhereTheRegionDoesSo(String region, String typed, String meant) {
        assertThat(new Local(new Region(region, "UTC")).read(FieldType.DECIMAL, typed))
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, 2026-10-25T02:30:00+01:00",
        "Europe/Berlin, 2026-10-25T02:30:00+02:00",
        "Europe/Berlin, 9999-12-31T23:59:59Z",
        "Europe/Berlin, 0001-01-01T00:00:00Z",
        "America/New_York, 0001-01-01T00:00:00Z"
    })
    void aTimeComesBackFromItsInputAsTheSameMoment(String zone, String stored) {
        Local local = new Local(new Region("de-DE", zone));
        assertThat(OffsetDateTime.parse(FieldType.DATETIME.spell(
                        local.read(FieldType.DATETIME, local.typed(FieldType.DATETIME, stored)))))
                .isAtSameInstantAs(OffsetDateTime.parse(stored));
    }
}
