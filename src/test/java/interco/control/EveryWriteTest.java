package interco.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.SyncDocuments;
import interco.testing.TestCompany;
import interco.testing.World;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Walks every route that writes. A new one fails here until it is tried, or is said to change no record. */
class EveryWriteTest {
    @RegisterExtension
    static World world = World.stepped();

    /** Other set-up, documents, what only looks or asks, and the decisions on proposals themselves. */
    private static final Pattern CHANGES_NO_RECORD = Pattern.compile(
            "\\w+ [AP](|/delete|/settings|/subsidiaries|/tables|/tables/new.*"
                    + "|/(people|members|member-invitations|tokens|parties|invitations|endpoints|connection-points/.*/|announcements|round-trips|flows|documents|plugins|connectors|alerts|resubmissions|routing|unrouted|proposals|requests|agreement|reminders|closing|views).*"
                    + "|.*/(preview|compare|count|secret|notes|dismiss|pause|request|duplicates|not-duplicates|views.*|sections|refer/.*)"
                    + "|/topics/.*/(subscribers|subscribe|confirm|resume|delete)|/(sources|syncs|feeds)/.*/delete|/imports/.*/(reading|columns|doubts|discard))"
                    + "|DELETE A/(imports|topics|syncs|sources|feeds|connection-points)/.*|POST P/(imports|connection-points/new)");

    /** These only set a worker going. What a subscription then brings was its publisher's to approve, and a source or a sync proposes it. */
    private static final Pattern WAKES_A_WORKER = Pattern.compile(
            "POST [AP]/(subscriptions|syncs|sources|feeds)/.*/(pull|resync|resume|retry|run|run-full|confirm)");

    private static final String BATCH = "tables/vendor/records/batch";
    private static final String IBAN_OF_ONE = "no,iban\n1,X\n";
    private static final String CONSTANT =
            "{source: 'vendor', fields: [{target: 'no', source: 'no'}, {target: 'iban', constant: 'X'}]}";

    private static final Map<String, Consumer<Scene>> WAYS = new TreeMap<>();

    private static void api(String route, Consumer<Scene> way) {
        WAYS.put(route.replace(" ", " A/"), way);
    }

    private static void page(String path, Consumer<Scene> way) {
        WAYS.put("POST P/" + path, way);
    }

    static {
        String record = "tables/{table}/records/{id}";
        api("POST tables/{table}/records/batch", scene -> scene.admin.post(BATCH, "{upsert: [{no: '9'}]}"));
        api(
                "POST tables/{table}/records/change",
                scene -> scene.admin.post(
                        "tables/vendor/records/change", "{filter: {no: '1'}, changes: [{field: 'iban', set: 'X'}]}"));
        api("PATCH " + record, scene -> scene.admin.edit("vendor", "1", "{no: '9'}"));
        api("DELETE " + record, scene -> scene.admin.delete(scene.record("1")));
        api("POST " + record + "/erase", scene -> scene.admin.post(scene.record("1") + "/erase"));
        api(
                "POST " + record + "/merge",
                scene -> scene.admin.post(scene.record("1") + "/merge", "{into: '%s'}", scene.id("2")));
        api(
                "DELETE " + record + "/overrides/{field}",
                scene -> scene.admin.delete(scene.record("adopted") + "/overrides/iban"));
        api("DELETE " + record + "/adoption", scene -> scene.admin.delete(scene.record("adopted") + "/adoption"));
        api("POST change-sets/{id}/revert", scene -> scene.admin.post("change-sets/" + scene.changeSet + "/revert"));
        api(
                "POST tables/{table}/imports",
                scene -> scene.admin
                        .raw("POST", "tables/vendor/imports", IBAN_OF_ONE.getBytes(UTF_8))
                        .ok());
        api(
                "POST imports",
                scene -> scene.admin
                        .raw("POST", "imports?filename=vendor.csv&table=vendor", IBAN_OF_ONE.getBytes(UTF_8))
                        .ok());
        api("PUT tables/{table}", scene -> scene.admin.table("vendor", "no", "name", "iban"));
        api("PATCH tables/{table}", scene -> scene.admin.patch("tables/vendor", "{approval: ['name']}"));
        api("DELETE tables/{table}", scene -> scene.admin.delete("tables/spare?discard=true"));
        api("POST setup", scene -> scene.admin.post("setup", "%s", scene.loosenedFile()));
        api("PUT topics/{topic}", scene -> scene.admin.put("topics/out", "%s", scene.maintained()));
        api("PATCH topics/{topic}", scene -> scene.admin.patch("topics/out", "%s", scene.maintained()));
        api("PUT subscriptions/{code}", scene -> scene.admin.subscribe(scene.hub, "other", "onMatch: 'adopt'"));
        api("PATCH subscriptions/{code}", scene -> scene.admin.patch(scene.subscription, "{tables: [%s]}", CONSTANT));
        api("DELETE subscriptions/{code}", scene -> scene.admin.delete(scene.subscription + "?records=delete"));
        api(
                "POST subscriptions/{code}/held/decisions",
                scene -> scene.admin.post(
                        scene.subscription + "/held/decisions", "{decision: 'adopt', reason: 'match'}"));
        api("PUT syncs/{code}", scene -> scene.sync("adopt"));
        api(
                "PATCH syncs/{code}",
                scene -> scene.admin.patch(
                        scene.sync("hold"),
                        "{direction: 'write', fields: [{field: 'no', remote: 'No_'}, {field: 'iban', remote: 'Name', map: {X: 'Y'}}]}"));
        api(
                "POST syncs/{code}/held/decisions",
                scene -> scene.admin.post(
                        scene.sync("hold") + "/held/decisions", "{decision: 'adopt', reason: 'match'}"));
        api(
                "PUT sources/{code}",
                scene -> TestCompany.deliver(
                        scene.admin.put("sources/t", "{table: 'vendor', auth: {scheme: 'bearer'}}"),
                        "{no: '1', iban: 'X'}"));
        api("PATCH sources/{code}", scene -> {
            scene.admin.patch(
                    "sources/s", "{fields: [{target: 'no', source: '/no'}, {target: 'iban', constant: 'X'}]}");
            TestCompany.deliver(scene.source, "{no: '1'}");
        });
        api(
                "POST sources/{code}/held/{id}/mend",
                scene -> scene.admin.post(scene.doubted() + "/mend", "{mend: 'repair'}"));
        api("POST sources/{code}/replay", scene -> scene.admin.post(scene.remapped() + "/replay?all=true"));
        api(
                "POST sources/{code}/deliveries/{number}/replay",
                scene -> scene.admin.post(scene.remapped() + "/deliveries/" + scene.delivery() + "/replay"));

        for (String method : List.of("PUT", "PATCH")) {
            api(method + " connection-points/{code}", scene -> {
                scene.admin.put("connection-points/p", "{}");
                scene.admin
                        .send(
                                method,
                                "connection-points/p",
                                "{sends: ['Sync.V'], feeds: [{document: 'Sync.V', table: 'vendor', fields: [{target: 'no', xpath: 'ID'}, {target: 'iban', xpath: 'IBAN'}]}]}")
                        .ok();
                SyncDocuments.post(scene.admin, "p", SyncDocuments.of("V", "Change", "", "<ID>1</ID><IBAN>X</IBAN>"));
            });
        }
        page("tables/{table}/new-record", scene -> scene.post("tables/vendor/new-record", "v.no", "9"));
        page(record + "/edit", scene -> scene.open(scene.record("1") + "/edit").submit("edit", "v.iban", "X"));
        page(
                record + "/cell/{field}",
                scene -> scene.post(scene.record("1") + "/cell/iban", "tag", "*", "v.iban", "X"));
        page(
                "tables/{table}/change",
                scene -> scene.post(
                        "tables/vendor/change",
                        "ids",
                        scene.id("1"),
                        "fields",
                        "iban",
                        "how.iban",
                        "clear",
                        "step",
                        "apply",
                        "tag",
                        "*"));
        page(record + "/delete", scene -> scene.open(scene.record("1")).submit("delete"));
        page(record + "/erase", scene -> scene.post(scene.record("1") + "/erase"));
        page(
                record + "/merge/{into}",
                scene -> scene.open(scene.record("1") + "/merge/" + scene.id("2"))
                        .submit(scene.id("2")));
        page(record + "/overrides/{field}/drop", scene -> scene.post(scene.record("adopted") + "/overrides/iban/drop"));
        page(record + "/undo-adoption", scene -> scene.post(scene.record("adopted") + "/undo-adoption"));
        page("history/{id}/revert", scene -> scene.post("history/" + scene.changeSet + "/revert"));
        page("imports/{id}", scene -> scene.importInPages(IBAN_OF_ONE));
        page("tables/{table}/design", scene -> scene.open("tables/spare/design").submit("design", "f1.remove", "true"));
        page("tables/{table}/rules", scene -> scene.open("tables/vendor/rules").submit("rules", "which", "none"));
        page("tables/{table}/delete", scene -> scene.post("tables/spare/delete"));
        page(
                "setup/apply",
                scene -> scene.post(
                        "setup/apply",
                        "content",
                        scene.loosenedFile(),
                        "tag",
                        scene.admin
                                .post("setup/preview", "%s", scene.loosenedFile())
                                .get("tag")
                                .asText()));
        for (String editor : List.of("new", "{topic}/edit")) {
            page(
                    "topics/" + editor,
                    scene -> scene.open("topics/" + editor.replace("{topic}", "out"))
                            .submit(
                                    editor.replace("{topic}/", ""),
                                    "name",
                                    "Handed over",
                                    "tables",
                                    "vendor",
                                    "t.vendor.s0.field",
                                    "iban",
                                    "t.vendor.s0.say",
                                    "party:" + scene.hub.code(),
                                    "step",
                                    "save"));
        }
        page(
                "subscriptions/wizard",
                scene -> scene.open("subscriptions/wizard?party=" + scene.hub.code() + "&topic=other")
                        .submit("wizard", "onMatch", "adopt", "step", "next")
                        .submit("wizard", "step", "save"));
        page(
                "subscriptions/{code}/edit",
                scene -> scene.open(scene.subscription + "/edit")
                        .submit("edit", "step", "next")
                        .submit(
                                "edit",
                                "m.vendor.r.iban.from",
                                "=",
                                "m.vendor.r.iban.constant",
                                "X",
                                "m.vendor.r.iban.edits",
                                "",
                                "step",
                                "save"));
        page("subscriptions/{code}/end", scene -> scene.post(scene.subscription + "/end", "records", "delete"));
        page(
                "subscriptions/{code}/held",
                scene -> scene.open(scene.subscription + "/held").submit("held", "decide", "adopt all"));
        page(
                "syncs/{code}/edit",
                scene -> scene.open(scene.sync("hold") + "/edit").submit("edit", "onMatch", "adopt", "step", "start"));
        page(
                "syncs/{code}/held",
                scene -> scene.open(scene.sync("hold") + "/held").submit("held", "decide", "adopt all"));
        page("sources/{code}/held/{id}/mend", scene -> scene.post(scene.doubted() + "/mend", "mend", "repair"));
        page(
                "sources/{code}/replay-all",
                scene -> scene.open(scene.remapped() + "/view").submit("replay-all", "allSince", ""));
        page(
                "sources/{code}/deliveries/{number}/replay",
                scene -> scene.post(scene.remapped() + "/deliveries/" + scene.delivery() + "/replay"));
    }

    /** A source's or a feed's set-up and its held records write only through a delivery or a document. */
    private static final Pattern AS_ANOTHER =
            Pattern.compile("POST P/(sources|feeds)/(new|\\{code}/(edit|held|replay))");

    @Test
    void everyRouteThatWritesIsTried() {
        assertThat(world.portal().routes().stream()
                        .filter(route -> !route.method().equals(HandlerType.GET)
                                && route.path().contains("{company}"))
                        .map(route -> route.method() + " "
                                + route.path()
                                        .replace("/api/v1/companies/{company}", "A")
                                        .replace("/c/{company}", "P"))
                        .filter(route -> Stream.of(CHANGES_NO_RECORD, WAKES_A_WORKER, AS_ANOTHER)
                                .noneMatch(kind -> kind.matcher(route).matches())))
                .containsExactlyInAnyOrderElementsOf(WAYS.keySet());
    }

    static Set<String> routes() {
        return WAYS.keySet();
    }

    @ParameterizedTest
    @MethodSource("routes")
    void itChangesNothingAndProposes(String route) {
        try (Scene scene = new Scene(world)) {
            List<String> before = scene.admin.rows("vendor");
            WAYS.get(route).accept(scene);
            world.settle();
            assertThat(scene.admin.rows("vendor")).isEqualTo(before);
            assertThat(scene.admin.get("tables/vendor").get("approval").toString())
                    .isEqualTo("[\"iban\"]");
            assertThat(scene.admin.items("proposals?state=pending"))
                    .as(scene::lastPage)
                    .isNotEmpty();
        }
    }
}
