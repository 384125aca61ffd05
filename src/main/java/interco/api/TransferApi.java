package interco.api;

import interco.base.Expected;
import interco.base.Saved;
import interco.broker.TransferSettings;
import interco.db.Tx;
import java.util.List;
import java.util.Map;

/** A company's settings for the transfers that need some. */
public final class TransferApi extends SetupRoutes<TransferSettings.Entry, TransferSettings.Spec> {
    private final TransferSettings settings;

    public TransferApi(TransferSettings settings) {
        super("/transfers", "transfer", TransferSettings.Spec.class);
        this.settings = settings;
    }

    @Override
    List<TransferSettings.Entry> all(Tx tx) {
        return settings.all(tx);
    }

    @Override
    TransferSettings.Entry get(Tx tx, String code) {
        return settings.get(tx, code);
    }

    @Override
    String code(TransferSettings.Entry entry) {
        return entry.code();
    }

    @Override
    TransferSettings.Spec spec(Tx tx, TransferSettings.Entry entry) {
        return entry.spec();
    }

    @Override
    Object readOnly(Tx tx, TransferSettings.Entry entry) {
        return Map.of("name", entry.name());
    }

    @Override
    Saved<TransferSettings.Entry> put(ApiCall call, String code, TransferSettings.Spec spec, Expected expected) {
        return settings.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        settings.delete(call.actor(), code, call.expected());
    }
}
