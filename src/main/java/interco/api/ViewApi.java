package interco.api;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.db.Tx;
import interco.view.View;
import interco.view.ViewSpec;
import interco.view.Views;
import java.util.List;
import java.util.Map;

/** The company's views. */
public final class ViewApi extends SetupRoutes<View, ViewSpec> {
    private final Views views;

    public ViewApi(Views views) {
        super("/views", "code", ViewSpec.class, Permission.EDIT_RECORDS);
        this.views = views;
    }

    @Override
    List<View> all(Tx tx) {
        return View.shared(tx);
    }

    @Override
    View get(Tx tx, String code) {
        return View.get(tx, code);
    }

    @Override
    String code(View view) {
        return view.code();
    }

    @Override
    ViewSpec spec(Tx tx, View view) {
        return view.spec();
    }

    @Override
    Object readOnly(Tx tx, View view) {
        return Map.of();
    }

    @Override
    Saved<View> put(ApiCall call, String code, ViewSpec spec, Expected expected) {
        return views.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        views.delete(call.actor(), tx -> View.get(tx, code), call.expected());
    }
}
