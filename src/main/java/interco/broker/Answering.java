package interco.broker;

import interco.broker.spi.Transfer;

/** The answering side of the protocol, as the transfers reach it. */
public interface Answering {
    byte[] answer(String transfer, Transfer.Call call);

    boolean knows(int company, String transfer, String link);
}
