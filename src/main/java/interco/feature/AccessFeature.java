package interco.feature;

import interco.access.AccountChanges;
import interco.access.AccountMails;
import interco.access.Accounts;
import interco.access.GroupPeople;
import interco.access.Identities;
import interco.access.Members;
import interco.access.Provider;
import interco.access.Sessions;
import interco.access.Tokens;
import interco.api.AccountApi;
import interco.api.Api;
import interco.api.AuditApi;
import interco.api.CompanyApi;
import interco.web.Page;
import interco.web.Site;
import interco.web.account.AccountPages;
import interco.web.account.JoinPages;
import interco.web.account.SignInPages;
import interco.web.account.SignOnPages;
import interco.web.company.AdminPages;
import interco.web.company.AuditPages;
import interco.web.company.GroupPeoplePages;

/** Companies, accounts, members, tokens and the audit trail. */
public final class AccessFeature implements Feature {
    public final Accounts accounts;
    public final Sessions sessions;
    public final Members members;
    public final Identities identities;
    final Tokens tokens;
    private final GroupPeople group;
    private final AccountMails mails;
    private final AccountChanges changes;
    private final Core core;

    AccessFeature(Core core) {
        this.core = core;
        accounts = new Accounts(core.database(), core.companies());
        sessions = new Sessions(core.database());
        members = new Members(core.database());
        group = new GroupPeople(core.database(), core.companies(), members);
        identities = new Identities(core.database(), accounts);
        tokens = new Tokens(core.database(), core.settings().adminToken());
        mails = new AccountMails(core.settings().mailer(), core.settings().publicUrl(), accounts, sessions);
        changes = new AccountChanges(core.database(), accounts);
    }

    @Override
    public void api(Api api) {
        new CompanyApi(core.companies(), members, group, tokens, mails, api::publicUrl).register(api);
        new AccountApi(accounts, changes).register(api);
        new AuditApi().register(api);
    }

    @Override
    public void pages(Site site) {
        Provider provider = core.settings().provider();
        new SignInPages(accounts, sessions, mails).register(site);
        new SignOnPages(provider, identities, sessions, members).register(site);
        new JoinPages(members).register(site);
        new AccountPages(
                        changes,
                        accounts,
                        sessions,
                        account -> provider != null && identities.isConnected(account, provider))
                .register(site);
        new AdminPages(members, tokens, mails).register(site);
        new GroupPeoplePages(group, members, mails).register(site);
        AuditPages.register(site);
    }

    Page.Offers waysIn() {
        Provider provider = core.settings().provider();
        return new Page.Offers(mails.canBeSent(), provider == null ? null : provider.name());
    }
}
