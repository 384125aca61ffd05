package interco.sync.run;

import interco.access.Companies;
import interco.access.Company;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.Plugins;
import interco.broker.spi.Connector;
import interco.connector.ConnectorSetup;
import interco.db.Database;
import interco.db.Tx;
import interco.secret.Vault;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.Sync;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The addresses at which outside systems say that something has changed. A notice only starts a run, so losing one costs only time. */
public final class Bells {
    public static final String PATH = "/hooks/syncs";

    private final Database database;
    private final Companies companies;
    private final Plugins<Connector> kinds;
    private final Vault vault;
    private final Supplier<Optional<String>> publicUrl;

    public Bells(
            Database database,
            Companies companies,
            Plugins<Connector> kinds,
            Vault vault,
            Supplier<Optional<String>> publicUrl) {
        this.database = database;
        this.companies = companies;
        this.kinds = kinds;
        this.vault = vault;
        this.publicUrl = publicUrl;
    }

    Optional<String> url(Company company, Sync sync) {
        return publicUrl.get().map(url -> url + PATH + "/" + company.token() + "/" + sync.bell());
    }

    String secret(int company, Sync sync) {
        return HexFormat.of().formatHex(vault.derive(company, "bell " + sync.bell()));
    }

    private static Refusal unknown() {
        return new Refusal(Refusal.Kind.NOT_FOUND, "There is nothing at this address.");
    }

    private <T> T at(String token, String bell, BiFunction<Tx, Sync, T> work) {
        return database.in(
                companies.idOf(token).orElseThrow(Bells::unknown),
                tx -> work.apply(
                        tx,
                        Sync.all(tx).stream()
                                .filter(sync -> sync.direction().reads()
                                        && Ids.sameSecret(sync.bell().toString(), bell))
                                .findFirst()
                                .orElseThrow(Bells::unknown)));
    }

    /** For a system that tries the address before it uses it. */
    public void require(String token, String bell) {
        at(token, bell, (tx, sync) -> sync);
    }

    /** A record that is said to be removed is only a suspect, and is asked for before anything is done. */
    public void ring(String token, String bell, byte[] notice) {
        at(token, bell, (tx, sync) -> {
            Connector connector =
                    kinds.get(ConnectorSetup.byId(tx, sync.connectorId()).kind());
            List<String> removed = kinds.call(connector, () -> connector.notice(notice, secret(tx.company(), sync)))
                    .orElseThrow(() -> new Refusal(Refusal.Kind.FORBIDDEN, "The notice lacks the secret."));
            tx.update("update sync set polls_asked = polls_asked + 1 where company_id = :company and id = :id")
                    .bind("id", sync.id())
                    .execute();
            Baselines baselines = new Baselines(tx, sync.id());
            baselines.mark(
                    baselines
                            .byTheirIds(
                                    removed.stream().filter(Text::isStorable).toList())
                            .values()
                            .stream()
                            .filter(baseline -> baseline.removal() == null)
                            .map(Baseline::recordId)
                            .toList(),
                    Baseline.Removal.SUSPECTED);
            sync.job().request(tx);
            return sync;
        });
    }
}
