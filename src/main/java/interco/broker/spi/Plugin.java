package interco.broker.spi;

/** An implementation of one of the broker's interfaces. One instance serves all companies, from many threads. */
public interface Plugin {
    /** The code by which set-up chooses it. It is stored, so it must never change. */
    String name();

    /** What pages call it. */
    default String label() {
        return name();
    }
}
