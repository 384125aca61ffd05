package interco.feature;

import interco.access.Provider;
import interco.net.Guard;
import interco.net.Mailer;
import interco.net.OutgoingProxy;
import interco.secret.Vault;
import interco.work.Housekeeping;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the operator decides. */
public record Settings(
        @Nullable String adminToken,
        @Nullable String metricsToken,
        ClassLoader plugins,
        Vault vault,
        Guard guard,
        @Nullable OutgoingProxy proxy,
        Supplier<Optional<String>> publicUrl,
        Housekeeping.Retention retention,
        @Nullable Mailer mailer,
        @Nullable Provider provider) {}
