package interco.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Actor;
import interco.feature.Features;
import interco.files.plan.Choices;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.World;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StagedImportTest {
    @RegisterExtension
    static final World WORLD = World.stepped();

    private final Steward steward = new Steward(WORLD).withItems();
    private final TestCompany company = steward.company();

    private static String submit(Steward by, String table, String file, String query) {
        Reply reply = by.send(table, file, query, "Prefer", "respond-async");
        assertThat(reply.status()).as(reply::text).isEqualTo(202);
        return reply.header("Location")
                .replace("/api/v1/companies/" + by.company().code() + "/", "");
    }

    private void sql(String statement) {
        WORLD.features()
                .core
                .database()
                .run(company.actor().companyId(), tx -> tx.update(statement).execute());
    }

    @Test
    void aWorkerImportsAFileOfSeveralPiecesOnceHoweverOftenItRuns() {
        String path = submit(
                steward,
                "item",
                IntStream.range(0, 3000)
                        .mapToObj(n -> n + "," + "x".repeat(800) + "\n")
                        .collect(joining("", "No.,Name\n", "")),
                "filename=items.csv");
        assertThat(company.get(path).get("state").asText()).isEqualTo("applying");
        assertThat(steward.rows("item")).isEmpty();
        WORLD.settle();
        company.delete(company.pathOf("item", "7"));
        sql("update job set due_at = :now where company_id = :company");
        WORLD.settle();
        JsonNode status = company.get(path);
        assertThat(List.of(
                        status.get("state").asText(),
                        status.get("progress").asText(),
                        status.at("/report/created").asText()))
                .containsExactly("done", "100", "3000");
        assertThat(steward.rows("item")).hasSize(2999);
    }

    @Test
    void anImportThatIsCutShortLeavesNothingAndStartsAgain() {
        String path = submit(steward, "item", "No.\n1\n2\n", "");
        TestPostgres.execute(
                WORLD.databaseUrl(), "alter table import add constraint crash check (state <> 'done') not valid");
        try {
            assertThatThrownBy(WORLD::settle).hasCauseInstanceOf(JdbiException.class);
        } finally {
            TestPostgres.execute(WORLD.databaseUrl(), "alter table import drop constraint crash");
        }
        assertThat(steward.rows("item")).isEmpty();
        WORLD.pass(Duration.ofMinutes(1));
        WORLD.settle();
        assertThat(company.get(path).at("/report/created").asInt()).isEqualTo(2);
        assertThat(steward.rows("item")).hasSize(2);
    }

    @Test
    void oneThatKeepsBeingCutShortIsGivenUp() {
        String path = submit(steward, "item", "No.\n1\n", "");
        sql("update import set attempts = 5");
        WORLD.settle();
        assertThat(company.get(path).at("/problem/detail").asText()).contains("cut short 5 times");
    }

    @Test
    void everyErrorCanBeDownloadedAndNoneRunsAsAFormula() {
        String path = submit(
                steward,
                "item",
                IntStream.range(0, 1500).mapToObj(n -> n + ",=A" + n + "\n").collect(joining("", "No.,Price\n", "")),
                "");
        WORLD.settle();
        JsonNode status = company.get(path);
        assertThat(List.of(
                        status.get("state").asText(),
                        status.at("/problem/status").asText(),
                        status.at("/report/errorCount").asText()))
                .containsExactly("failed", "422", "1500");
        assertThat(company.send("GET", path + "/errors").text().lines())
                .hasSize(1501)
                .last()
                .asString()
                .startsWith("Item,1501,Price,'=A1499,");
    }

    @Test
    void aComparisonsDifferencesCanBeDownloaded() {
        steward.load("item", "No.,Name\n1,Desk\n", "");
        String path = submit(steward, "item", "No.,Name\n1,Table\n", "mode=compare");
        WORLD.settle();
        assertThat(company.get(path).get("state").asText()).isEqualTo("checked");
        assertThat(company.send("GET", path + "/differences").text().lines())
                .last()
                .isEqualTo("Item,different,2,1,Name,Desk,Table,");
    }

    @Test
    void aDiscardedImportIsNotAppliedAndAnOldOneIsForgotten() {
        company.delete(submit(steward, "item", "No.\n1\n", ""));
        String kept = submit(steward, "item", "No.\n2\n", "");
        WORLD.settle();
        assertThat(steward.rows("item")).containsExactly("2||||");
        assertThat(new Steward(WORLD).status(kept)).isEqualTo(404);
        WORLD.pass(StagedImports.KEPT);
        WORLD.settle();
        assertThat(steward.status(kept)).isEqualTo(404);
    }

    @Test
    void anEditorFillsATableButCreatesNoneNotEvenThroughAWorker() {
        Steward editor = new Steward(company.withRole("editor"));
        editor.load("item", "No.\n1\n", "");
        editor.refused(403, "new", "No.\n1\n", "key=No.");
        new Steward(company.withRole("viewer")).refused(403, "item", "No.\n2\n", "");
        String path = submit(editor, "new", "No.\n1\n", "key=No.");
        WORLD.settle();
        assertThat(company.get(path).at("/problem/status").asInt()).isEqualTo(403);
        assertThat(steward.status("tables/new")).isEqualTo(404);
    }

    @Test
    void onlyWhatWasReviewedCanBeConfirmed() {
        Features features = WORLD.features();
        StagedImports imports = new StagedImports(
                features.core.database(), new Importer(features.core.database(), features.core.writer()));
        Actor actor = company.actor();
        StagedImport draft = imports.upload(
                actor,
                new ByteArrayInputStream("No.\n1\n".getBytes(UTF_8)),
                Choices.parse(Map.of("table", List.of("item"))));
        Supplier<StagedImport> present = () -> features.core
                .database()
                .in(actor.companyId(), tx -> StagedImports.get(tx, draft.id().toString()));
        imports.check(actor, draft, draft.choices());
        WORLD.settle();
        int reviewed = present.get().revision();
        imports.check(actor, present.get(), draft.choices().with(Map.of("mode", List.of("replace"))));
        WORLD.settle();
        assertThatThrownBy(() -> imports.confirm(actor, present.get(), reviewed, false))
                .hasMessageContaining("changed in another window");
    }
}
