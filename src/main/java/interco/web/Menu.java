package interco.web;

import static java.util.Objects.requireNonNull;

import interco.access.Permission;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** One group of the sidebar. It has what the role works with; pages that it can only read are reached from those. */
public record Menu(String title, List<Item> items) {
    public record Item(String section, String label, String url) {}

    public static List<Menu> of(Page page) {
        Item api = new Item("api", "API reference", "/api");
        if (page.actor() == null) {
            List<Item> items = new ArrayList<>(
                    List.of(new Item("overview", "Overview", "/"), new Item("map", "Map", "/map"), api));
            if (page.memberships().stream().anyMatch(actor -> actor.can(Permission.GRANT_ACCESS))) {
                items.add(2, new Item("group-people", "People", "/people"));
            }
            if (requireNonNull(page.account()).operator()) {
                items.add(new Item("accounts", "Accounts", "/accounts"));
                items.add(new Item("status", "Status", "/status"));
            }
            return List.of(new Menu("", items));
        }
        BiFunction<String, String, Item> item = (section, label) -> new Item(section, label, page.url("/" + section));
        List<Menu> groups = new ArrayList<>(List.of(new Menu(
                "", List.of(new Item("dashboard", "Dashboard", page.url("")), item.apply("alerts", "Alerts")))));
        List<Item> daily = new ArrayList<>(List.of(item.apply("tables", "Tables")));
        if (page.isEditor()) {
            daily.addAll(List.of(item.apply("proposals", "Proposals"), item.apply("requests", "Requests")));
        }
        daily.addAll(List.of(
                item.apply("documents", "Documents"),
                item.apply("agreement", "Agreement"),
                item.apply("closings", "Closings"),
                item.apply("history", "History")));
        groups.add(new Menu("Daily work", daily));
        if (page.isEditor()) {
            groups.add(new Menu(
                    "In and out",
                    List.of(
                            item.apply("subscriptions", "Subscriptions"),
                            item.apply("topics", "Topics"),
                            item.apply("syncs", "Syncs"),
                            item.apply("sources", "Sources"),
                            item.apply("endpoints", "Endpoints"),
                            item.apply("map", "Map"))));
        }
        if (page.isAdmin()) {
            groups.add(new Menu(
                    "Set-up",
                    List.of(
                            item.apply("parties", "Parties"),
                            item.apply("connectors", "Connectors"),
                            item.apply("connection-points", "Connection points"),
                            item.apply("flows", "Flows"),
                            item.apply("people", "People"),
                            item.apply("tokens", "API tokens"),
                            item.apply("audit", "Audit trail"),
                            item.apply("plugins", "Plug-ins"),
                            item.apply("settings", "Settings"))));
        }
        return groups;
    }
}
