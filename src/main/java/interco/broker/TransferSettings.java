package interco.broker;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import interco.access.Actor;
import interco.access.Audit;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.broker.spi.Setting;
import interco.broker.spi.Transfer;
import interco.db.Database;
import interco.db.Tx;
import interco.secret.Vault;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a company has filled in for the transfers that need something, such as the way to its service bus. */
public final class TransferSettings {
    private static final int LONGEST = 2000;

    /** A secret that is left out stays as it is. */
    @JsonIgnoreProperties({"code", "name"})
    public record Spec(@Nullable Map<String, String> settings) {}

    /** A transfer that is set up, without its secrets. */
    public record Entry(String code, String name, Spec spec) {}

    private final Database database;
    private final Vault vault;
    private final Plugins<Transfer> transfers;
    private final Channels channels;
    private final BiFunction<Tx, String, List<String>> users;

    /** {@code users} names what keeps a transfer's settings from being removed. */
    public TransferSettings(
            Database database,
            Vault vault,
            Plugins<Transfer> transfers,
            Channels channels,
            BiFunction<Tx, String, List<String>> users) {
        this.database = database;
        this.vault = vault;
        this.transfers = transfers;
        this.channels = channels;
        this.users = users;
    }

    static Optional<Map<String, String>> stored(Tx tx, Vault vault, String transfer) {
        return tx.query("select sealed from transfer_setting where company_id = :company and transfer = :transfer")
                .bind("transfer", transfer)
                .mapTo(String.class)
                .findOne()
                .flatMap(text -> vault.open(tx.company(), text))
                .map(json -> Json.read(json, Spec.class).settings);
    }

    /** The transfers that have settings. */
    public List<Transfer> available() {
        return transfers.all().stream()
                .filter(transfer -> !transfer.settings().isEmpty())
                .toList();
    }

    /** The transfers by which the company can invite another. */
    public List<Transfer> usable(Tx tx) {
        return transfers.all().stream()
                .filter(transfer -> !transfer.name().equals(Broker.LOOPBACK)
                        && (transfer.settings().isEmpty() || find(tx, transfer).isPresent()))
                .toList();
    }

    private Transfer transfer(String name) {
        return transfers
                .find(name)
                .filter(available()::contains)
                .orElseThrow(() -> Refusal.notFound("transfer with settings", name));
    }

    public List<Entry> all(Tx tx) {
        return available().stream()
                .flatMap(transfer -> find(tx, transfer).stream())
                .toList();
    }

    public Entry get(Tx tx, String name) {
        return find(tx, transfer(name)).orElseThrow(() -> Refusal.notFound("set-up of the transfer", name));
    }

    private Optional<Entry> find(Tx tx, Transfer transfer) {
        return stored(tx, vault, transfer.name()).map(values -> {
            Map<String, String> shown = new TreeMap<>(values);
            transfer.settings().stream().filter(Setting::secret).forEach(setting -> shown.remove(setting.name()));
            return new Entry(transfer.name(), transfer.label(), new Spec(shown));
        });
    }

    /** Saves settings only if they work. */
    public Saved<Entry> put(Actor actor, String name, Spec spec, Expected expected) {
        Transfer transfer = transfer(name);
        Map<String, String> old =
                database.in(actor.companyId(), tx -> stored(tx, vault, name)).orElse(Map.of());
        Map<String, String> values = checked(transfer, requireNonNullElse(spec.settings, Map.of()), old);
        try (Transfer.Channel trial = channels.openWith(actor.companyId(), transfer, values)) {
            trial.check();
        } catch (IOException e) {
            throw new Refusal(Refusal.Kind.INVALID, Text.line(String.valueOf(e.getMessage())));
        }
        return change(actor, tx -> {
            Spec before = find(tx, transfer).map(Entry::spec).orElse(null);
            expected.check(before);
            tx.update("""
                    insert into transfer_setting (company_id, transfer, sealed) values (:company, :transfer, :sealed)
                    on conflict (company_id, transfer) do update set sealed = excluded.sealed""")
                    .bind("transfer", name)
                    .bind("sealed", vault.seal(tx, Json.write(new Spec(values))))
                    .execute();
            Entry after = get(tx, name);
            Audit.change(tx, actor.caller(), "transfer", transfer.label(), before, after.spec);
            if (before != null
                    && transfer.settings().stream()
                            .anyMatch(setting -> setting.secret()
                                    && !Objects.equals(old.get(setting.name()), values.get(setting.name())))) {
                Audit.record(tx, actor.caller(), "Changed a transfer's secret", transfer.label());
            }
            return new Saved<>(after, before == null);
        });
    }

    private static Map<String, String> checked(Transfer transfer, Map<String, String> given, Map<String, String> old) {
        Faults faults = new Faults();
        Map<String, String> values = new TreeMap<>();
        for (Setting setting : transfer.settings()) {
            String value = given.getOrDefault(
                            setting.name(), setting.secret() ? old.getOrDefault(setting.name(), "") : "")
                    .strip();
            if (value.isEmpty() || value.length() > LONGEST || !Text.isOneLine(value)) {
                faults.add(
                        "settings." + setting.name(),
                        "%s is needed, as one line of up to %s characters."
                                .formatted(setting.label(), Text.number(LONGEST)));
            }
            values.put(setting.name(), value);
        }
        given.keySet().stream()
                .filter(name -> !values.containsKey(name))
                .forEach(name -> faults.add(
                        "settings." + name, "%s has no setting %s.".formatted(transfer.label(), Text.quote(name))));
        faults.refuseIfAny();
        return values;
    }

    public void delete(Actor actor, String name, Expected expected) {
        change(actor, tx -> {
            Entry entry = get(tx, name);
            expected.check(entry.spec);
            List<String> using = users.apply(tx, name);
            if (!using.isEmpty()) {
                throw Refusal.conflict(
                        "%s can't be removed while it is the way to %s.".formatted(entry.name, Text.some(using)));
            }
            Audit.change(tx, actor.caller(), "transfer", entry.name, entry.spec, null);
            return tx.update("delete from transfer_setting where company_id = :company and transfer = :transfer")
                    .bind("transfer", name)
                    .execute();
        });
    }

    private <T> T change(Actor actor, Function<Tx, T> work) {
        T result = database.in(actor.companyId(), tx -> {
            tx.update("update company set transfers_version = transfers_version + 1 where id = :company")
                    .execute();
            return work.apply(tx);
        });
        channels.refresh();
        return result;
    }
}
