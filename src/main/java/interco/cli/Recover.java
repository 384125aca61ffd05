package interco.cli;

import static java.util.stream.Collectors.joining;

import interco.access.Account;
import interco.access.Accounts;
import interco.access.Companies;
import interco.base.StartFailure;
import interco.db.Database;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "recover",
        mixinStandardHelpOptions = true,
        versionProvider = Main.class,
        description = "Prints a link by which a locked-out operator sets a new password.")
final class Recover implements Runnable {
    @Parameters(
            paramLabel = "EMAIL",
            arity = "0..1",
            description = "The account, if not the operator's own. It becomes an operator.")
    private @Nullable String email;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            defaultValue = "${env:INTERCO_PUBLIC_URL:-http://127.0.0.1:8080}",
            description = "The address that the link starts with (${DEFAULT-VALUE}).")
    private String publicUrl = "";

    @Mixin
    private Storage storage = new Storage();

    @Override
    public void run() {
        storage.withExisting(url -> {
            try (Database database = new Database(url, Clock.systemUTC())) {
                Accounts accounts = new Accounts(database, new Companies(database));
                List<Account> operators =
                        accounts.list().stream().filter(Account::operator).toList();
                Account account = (email != null
                                ? accounts.byEmail(email)
                                : operators.stream().findFirst().filter(only -> operators.size() == 1))
                        .orElseThrow(() -> new StartFailure(
                                operators.isEmpty()
                                        ? "There is no operator yet. The server prints a link that creates one when it starts."
                                        : "Give the e-mail address of an account. The operators are: "
                                                + operators.stream()
                                                        .map(Account::email)
                                                        .collect(joining(", "))));
                System.out.println("%s can set a new password with this link, which works once: %s/reset/%s"
                        .formatted(account.signature(), publicUrl.replaceFirst("/$", ""), accounts.recover(account)));
            }
        });
    }
}
