package interco.access;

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

    record Token(int companyId, String name, Role role) implements Caller {
        @Override
        public String signature() {
            return "Token " + name;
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
