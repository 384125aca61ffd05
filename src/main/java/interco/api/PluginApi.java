package interco.api;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.broker.PluginSettings;
import interco.db.Tx;
import java.util.List;
import java.util.Map;

/** A company's settings for the plug-ins that need some. */
public final class PluginApi extends SetupRoutes<PluginSettings.Entry, PluginSettings.Spec> {
    private final PluginSettings settings;

    public PluginApi(PluginSettings settings) {
        super("/plugins", "plugin", PluginSettings.Spec.class, Permission.CONNECT_SYSTEMS);
        this.settings = settings;
    }

    @Override
    List<PluginSettings.Entry> all(Tx tx) {
        return settings.all(tx);
    }

    @Override
    PluginSettings.Entry get(Tx tx, String code) {
        return settings.get(tx, code);
    }

    @Override
    String code(PluginSettings.Entry entry) {
        return entry.code();
    }

    @Override
    PluginSettings.Spec spec(Tx tx, PluginSettings.Entry entry) {
        return entry.spec();
    }

    @Override
    Object readOnly(Tx tx, PluginSettings.Entry entry) {
        return Map.of("name", entry.name());
    }

    @Override
    Saved<PluginSettings.Entry> put(ApiCall call, String code, PluginSettings.Spec spec, Expected expected) {
        return settings.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        settings.delete(call.actor(), code, call.expected());
    }
}
