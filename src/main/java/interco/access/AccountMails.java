package interco.access;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import interco.net.Mailer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mails that carry a link: invitations and password resets. Without an SMTP server there are none. */
public final class AccountMails {
    private static final Logger LOG = LoggerFactory.getLogger(AccountMails.class);

    /** What became of a mail. */
    public enum Fate {
        SENT,
        FAILED,
        NONE
    }

    private final @Nullable Mailer mailer;
    private final Supplier<Optional<String>> publicUrl;
    private final Accounts accounts;
    private final Sessions sessions;

    public AccountMails(
            @Nullable Mailer mailer, Supplier<Optional<String>> publicUrl, Accounts accounts, Sessions sessions) {
        this.mailer = mailer;
        this.publicUrl = publicUrl;
        this.accounts = accounts;
        this.sessions = sessions;
    }

    public boolean canBeSent() {
        return mailer != null;
    }

    /** It is sent where the invitee is given as an e-mail address. */
    public Fate invite(List<Actor> companies, String invitee, String secret) {
        companies.forEach(actor -> actor.require(Permission.GRANT_ACCESS));
        String names = Text.some(
                companies.stream().map(actor -> actor.company().name()).toList());
        return mailer == null || !Mailer.isAddress(invitee.strip())
                ? Fate.NONE
                : send(
                        invitee.strip(),
                        "Join %s on Interco".formatted(names),
                        "%s invites you to %s on Interco. The link works once, and lasts %d days:\n\n%s/join/%s\n"
                                .formatted(
                                        companies.get(0).caller().signature(),
                                        names,
                                        Members.INVITATION_LIFE.toDays(),
                                        publicUrl.get().orElseThrow(),
                                        secret));
    }

    /** It returns before it looks for the account, so that neither its answer nor its time tells who has one. */
    public void offerReset(String email, String address) {
        if (mailer == null) {
            throw Refusal.conflict(
                    "This environment sends no mail. Its operator can give you a link to set a new password.");
        }
        sessions.countResetRequest(email, address);
        Thread sender = new Thread(
                () -> accounts.byEmail(email)
                        // A password would outlast the provider's closing of the account.
                        .filter(accounts::hasPassword)
                        .ifPresent(account -> send(
                                account.email(),
                                "Set a new password for Interco",
                                "Someone has asked to set a new password for your account. If that was not you, do nothing. The link works once, and lasts %d hours:\n\n%s/reset/%s\n"
                                        .formatted(
                                                Accounts.RESET_LIFE.toHours(),
                                                publicUrl.get().orElseThrow(),
                                                accounts.openReset(new Caller.Stranger(), account.id())))),
                "reset-mail");
        sender.setUncaughtExceptionHandler((thread, e) -> LOG.warn("A password reset could not be offered.", e));
        sender.start();
    }

    private Fate send(String to, String subject, String text) {
        try {
            requireNonNull(mailer).send(to, subject, text);
            return Fate.SENT;
        } catch (IOException e) {
            LOG.warn("A mail could not be sent: {}", e.getMessage());
            return Fate.FAILED;
        }
    }
}
