package interco.cli;

import interco.api.Api;
import interco.web.Site;

/** Wires imports and exports. */
final class FileWiring {
    private FileWiring() {}

    @SuppressWarnings("unused")
    static void wire(Operations operations, Api api, Site site) {}
}
