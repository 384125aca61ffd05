package interco.web.company;

import interco.access.Audit;
import interco.access.Permission;
import interco.base.Slice;
import interco.http.Downloads;
import interco.http.Parameters;
import interco.setup.AuditExport;
import interco.web.Site;
import java.util.List;

/** A company's audit trail. */
public final class AuditPages {
    public record Listing(Slice<Audit.Entry> entries, List<String> authors) {}

    private AuditPages() {}

    public static void register(Site site) {
        Site.Pages auditing = site.needing(Permission.READ_AUDIT);
        auditing.get("/audit", visit -> {
            visit.form();
            visit.show(
                    "company/audit.jte",
                    visit.read(tx -> new Listing(
                            Audit.list(
                                    tx,
                                    Parameters.auditSearch(
                                            visit.ctx(), visit.local().zone()),
                                    visit.slice()),
                            Audit.authors(tx))));
        });
        auditing.get(
                "/audit/export",
                visit -> Downloads.send(
                        visit.ctx(),
                        visit.read(tx -> AuditExport.of(
                                tx,
                                Parameters.auditSearch(
                                        visit.ctx(), visit.local().zone())))));
    }
}
