package interco.setup;

import interco.access.Actor;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Refusal;
import interco.data.write.Writer;
import interco.db.Database;
import interco.db.StoredTable;
import interco.db.Tx;
import interco.party.Parties;
import interco.party.Party;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes a company with every row that it has. People's accounts stay, and so does what other companies have received from it. */
public final class CompanyRemoval {
    private static final Logger LOG = LoggerFactory.getLogger(CompanyRemoval.class);

    private final Database database;
    private final Writer writer;
    private final Parties parties;

    public CompanyRemoval(Database database, Writer writer, Parties parties) {
        this.database = database;
        this.writer = writer;
        this.parties = parties;
    }

    /** For the operator, who must name the company a second time. */
    public void remove(Actor actor, String confirmation) {
        actor.require(Permission.SET_UP_COMPANY);
        Company company = actor.company();
        if (!confirmation.equals(company.code())) {
            throw new Refusal(
                    Refusal.Kind.CONFLICT,
                    "Deleting %s can't be undone. Confirm it with its code, %s."
                            .formatted(company.name(), company.code()));
        }
        database.in(company.id(), Party::all).forEach(party -> parties.unlink(actor, party.code()));
        writer.run(company.id(), writing -> {
            Tx tx = writing.tx();
            // Whoever would add a row that refers to the company waits, and then finds it gone.
            tx.query("select id from company where id = :company for update")
                    .mapTo(Integer.class)
                    .list();
            List<StoredTable> tables = new ArrayList<>(StoredTable.all(tx));
            Collections.reverse(tables);
            tables.stream()
                    .filter(table -> table.columns().contains("company_id"))
                    .forEach(table -> tx.update("delete from %s where company_id = :company".formatted(table.quoted()))
                            .execute());
            tx.update("delete from company where id = :company").execute();
        });
        LOG.info("{} has deleted the company {}.", actor.caller().signature(), company.code());
    }
}
