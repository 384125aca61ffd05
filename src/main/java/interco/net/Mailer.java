package interco.net;

import static java.util.Objects.requireNonNullElse;

import interco.base.StartFailure;
import interco.base.Text;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends plain-text mail through the operator's SMTP server. */
public final class Mailer {
    private static final Pattern URL =
            Pattern.compile("(smtp|smtps|smtp\\+plain)://(?:([^:/]*)(?::(.*))?@)?([\\w.-]+)(?::(\\d{1,5}))?/?");
    private static final String TIMEOUT_MILLIS = "15000";

    private final Session session;
    private final InternetAddress from;
    private final @Nullable String user;
    private final @Nullable String password;

    /** {@code smtp} insists on STARTTLS, {@code smtps} speaks TLS from the start, and {@code smtp+plain} has none. */
    public Mailer(String url, String sender) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new StartFailure(
                    "--smtp-url must look like smtp://user:password@host:587, or start with smtps:// or smtp+plain://.");
        }
        String scheme = parts.group(1);
        user = Text.percentDecoded(parts.group(2));
        password = Text.percentDecoded(parts.group(3));
        Properties properties = new Properties();
        Map.of(
                        "host",
                        parts.group(4),
                        "port",
                        requireNonNullElse(
                                parts.group(5), scheme.equals("smtp") ? "587" : scheme.equals("smtps") ? "465" : "25"),
                        "starttls.enable",
                        scheme.equals("smtp"),
                        "starttls.required",
                        scheme.equals("smtp"),
                        "ssl.enable",
                        scheme.equals("smtps"),
                        "ssl.checkserveridentity",
                        true,
                        "auth",
                        user != null,
                        "connectiontimeout",
                        TIMEOUT_MILLIS,
                        "timeout",
                        TIMEOUT_MILLIS,
                        "writetimeout",
                        TIMEOUT_MILLIS)
                .forEach((name, value) -> properties.setProperty("mail.smtp." + name, value.toString()));
        from = address(sender)
                .orElseThrow(() -> new StartFailure(
                        "With --smtp-url, --mail-from must be an address such as interco@example.com."));
        properties.setProperty("mail.from", from.getAddress());
        session = Session.getInstance(properties);
    }

    public static boolean isAddress(String text) {
        return address(text)
                .filter(address -> address.getAddress().equals(text))
                .isPresent();
    }

    private static Optional<InternetAddress> address(String text) {
        try {
            return Optional.of(new InternetAddress(text, true)).filter(address -> !address.isGroup());
        } catch (AddressException e) {
            return Optional.empty();
        }
    }

    public void send(String to, String subject, String text) throws IOException {
        try {
            MimeMessage message = new MimeMessage(session);
            message.setFrom(from);
            message.setRecipient(
                    Message.RecipientType.TO,
                    address(to).orElseThrow(() -> new AddressException("It is no e-mail address.")));
            message.setSubject(Text.line(subject), "UTF-8");
            message.setHeader("Auto-Submitted", "auto-generated");
            message.setText(text, "UTF-8");
            Transport.send(message, user, password);
        } catch (MessagingException e) {
            throw new IOException(Text.line(String.valueOf(e.getMessage())), e);
        }
    }
}
