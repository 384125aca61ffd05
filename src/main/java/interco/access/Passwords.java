package interco.access;

import com.password4j.Argon2Function;
import com.password4j.Password;
import com.password4j.types.Argon2;
import interco.base.Faults;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Argon2id, with the parameters that OWASP recommends. */
final class Passwords {
    static final int SHORTEST = 12;
    private static final int LONGEST = 200;
    private static final Argon2Function ARGON2 = Argon2Function.getInstance(19 * 1024, 2, 1, 32, Argon2.ID);
    /** Each hash takes 19 MB, so a crowd at the door must not all get one at once. */
    private static final Semaphore TURNS = new Semaphore(3, true);

    private Passwords() {}

    static void check(Faults faults, String password) {
        if (password.length() < SHORTEST || password.length() > LONGEST) {
            faults.add("password", "A password needs %d to %d characters.".formatted(SHORTEST, LONGEST));
        }
    }

    static String hash(String password) {
        return inTurn(
                () -> Password.hash(password).addRandomSalt(16).with(ARGON2).getResult());
    }

    /** Takes as long without a hash as with one, so that the time doesn't tell who has an account. */
    static boolean matches(String password, @Nullable String hash) {
        if (hash == null) {
            hash(password);
            return false;
        }
        return inTurn(() -> Password.check(password, hash).with(Argon2Function.getInstanceFromHash(hash)));
    }

    private static <T> T inTurn(Supplier<T> work) {
        TURNS.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            TURNS.release();
        }
    }
}
