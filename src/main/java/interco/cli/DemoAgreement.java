package interco.cli;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Caller;
import interco.agreement.check.Matrix;
import interco.agreement.check.Schedule;
import interco.agreement.closing.Closing;
import interco.agreement.closing.Closings;
import interco.base.Expected;
import interco.db.Database;
import interco.db.Tx;
import interco.feature.Features;
import interco.subscribe.Subscription;
import interco.sync.state.Sync;
import interco.sync.state.SyncStatus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The demo's first check of agreement, and a closing that waits for its sign-off. */
public final class DemoAgreement {
    private static final String CLOSING = "first";
    private static final String LAST_STEP = "First closing";
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration GLANCE = Duration.ofMillis(200);

    private DemoAgreement() {}

    /** It waits for the workers to bring the demo's records where they belong. */
    public static void setUp(Features features) {
        Database database = features.core.database();
        // By another than the demo's account, which can then sign it off.
        List<Actor> companies = features.core.companies().of(new Caller.OperatorToken());
        Actor contoso = companies.stream()
                .filter(actor -> actor.company().code().equals("contoso"))
                .findFirst()
                .orElse(null);
        if (contoso == null || database.in(contoso.companyId(), tx -> Audit.mentions(tx, LAST_STEP))) {
            return;
        }
        for (long deadline = System.nanoTime() + PATIENCE.toNanos();
                System.nanoTime() < deadline
                        && companies.stream()
                                .anyMatch(actor -> database.in(actor.companyId(), DemoAgreement::isBehind)); ) {
            LockSupport.parkNanos(GLANCE.toNanos());
        }
        for (Actor actor : companies) {
            features.agreement.checks.checkNow(actor);
        }
        features.agreement.checks.schedule(contoso, new Schedule.Spec("PT1H"), Expected.ANY);
        features.agreement.closings.put(contoso, CLOSING, new Closing.Spec(LAST_STEP), Expected.ANY);
        if (database.in(contoso.companyId(), Matrix::of).rowOf("northwind").containsKey("customers/customer")) {
            features.agreement.closings.explain(
                    contoso,
                    CLOSING,
                    new Closings.Remark(
                            "northwind",
                            "customers",
                            "customer",
                            null,
                            "Northwind is still matching its own customers with the group's."));
        }
    }

    private static boolean isBehind(Tx tx) {
        return Subscription.all(tx).stream().anyMatch(Subscription::isBehind)
                || Sync.all(tx).stream().anyMatch(sync -> SyncStatus.isBehind(tx, sync));
    }
}
