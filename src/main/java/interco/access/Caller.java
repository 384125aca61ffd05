package interco.access;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Whoever has proved who they are, before any company is chosen. */
public sealed interface Caller {
    /** The name under which their acts are recorded. */
    String signature();

    boolean operator();

    record Person(Account account) implements Caller {
        @Override
        public String signature() {
            return account.signature();
        }

        @Override
        public boolean operator() {
            return account.operator();
        }
    }

    /** One that stands for a connection point has no id. */
    record Token(int companyId, @Nullable UUID id, String name, Role role) implements Caller {
        @Override
        public String signature() {
            return "Token " + name;
        }

        @Override
        public boolean operator() {
            return false;
        }
    }

    /** Whoever uses a page that needs no sign-in. */
    record Stranger() implements Caller {
        @Override
        public String signature() {
            return "Someone who was not signed in";
        }

        @Override
        public boolean operator() {
            return false;
        }
    }

    record CommandLine() implements Caller {
        @Override
        public String signature() {
            return "The server's command line";
        }

        @Override
        public boolean operator() {
            return true;
        }
    }

    record OperatorToken() implements Caller {
        @Override
        public String signature() {
            return "The operator's token";
        }

        @Override
        public boolean operator() {
            return true;
        }
    }
}
