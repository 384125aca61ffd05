package interco.limit;

/** Who gets what. Each rule leaves free a multiple of what the company has, so its share shrinks as others take theirs. */
final class ShareRules {
    /** An activity is never kept waiting for this little. */
    private static final long TRIFLE = 1024 * 1024;

    private ShareRules() {}

    /** One company gets four, and one more for each kind of activity that has none. */
    static boolean connection(Shares.Standing claim) {
        return claim.left() >= (claim.use() == 0 ? 0 : 4 * claim.company());
    }

    /** One company gets a third. */
    static boolean request(Shares.Standing claim) {
        return claim.left() >= (claim.use() == 0 ? 0 : 2 * claim.company());
    }

    /** One company gets about half. It begins nothing new while one that has less is waiting, which could else wait for ever. */
    static boolean memory(Shares.Standing claim) {
        long total = claim.use() + claim.wanted();
        return total <= TRIFLE
                || (claim.left() >= claim.company() - claim.use() + total / 4
                        && !(claim.ahead() && claim.use() <= TRIFLE));
    }

    /** The company's other changes wait for its writer, so what they have must not count against it. */
    static boolean memoryOfWriter(Shares.Standing claim) {
        return claim.use() + claim.wanted() <= TRIFLE || claim.left() >= 0;
    }
}
