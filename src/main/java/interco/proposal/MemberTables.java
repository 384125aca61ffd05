package interco.proposal;

import interco.access.Members;
import interco.access.People;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The codes of the tables in which a member may edit, and approve. Null for all. */
public record MemberTables(
        @Nullable List<String> edit, @Nullable List<String> approve) {
    public static MemberTables of(Tx tx, Members.Member member) {
        People.Scope scope = People.scopeOf(tx, member);
        return new MemberTables(codes(Catalog.of(tx), scope.edits()), codes(Catalog.of(tx), scope.approves()));
    }

    private static @Nullable List<String> codes(Catalog catalog, @Nullable List<Long> ids) {
        return ids == null
                ? null
                : ids.stream()
                        .flatMap(id -> catalog.find(id).stream())
                        .map(Table::code)
                        .toList();
    }

    public People.Scope scope(Catalog catalog) {
        return new People.Scope(ids(catalog, edit, "edit"), ids(catalog, approve, "approve"));
    }

    private static @Nullable List<Long> ids(Catalog catalog, @Nullable List<String> codes, String at) {
        return codes == null
                ? null
                : codes.stream()
                        .distinct()
                        .map(code -> catalog.find(code)
                                .orElseThrow(
                                        () -> Refusal.invalid(at, "There is no table %s.".formatted(Text.quote(code))))
                                .id())
                        .toList();
    }

    public String words() {
        return "edits %s, approves %s".formatted(words(edit), words(approve));
    }

    private static String words(@Nullable List<String> codes) {
        return codes == null ? "all" : codes.isEmpty() ? "none" : String.join(" and ", codes);
    }
}
