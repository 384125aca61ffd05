package interco.broker.spi;

import java.util.List;

/** An implementation of one of the broker's interfaces. One instance serves all companies, from many threads. */
public interface Plugin {
    /** The code by which set-up chooses it. It is stored, so it must never change. */
    String name();

    /** What pages call it. */
    default String label() {
        return name();
    }

    /** What a company's admin must fill in before the company can use it. A plug-in that has settings needs a name that no other of any kind has. */
    default List<Setting> settings() {
        return List.of();
    }
}
