@import interco.web.account.AccountPages
@import interco.access.Accounts
@import java.util.List
@import interco.web.Page
@param Page page
@param AccountPages.All model
@template.layout.app(page = page, title = "Accounts", section = "accounts", lead = "Everyone who can sign in. No company's admin can make a reset link, since one account may belong to several companies.", content = @`
    @if(model.resetLink() != null)
        @template.parts.secret(title = "Pass this link on", text = "It sets a new password, works once, and lasts " + Accounts.RESET_LIFE.toHours() + " hours. It is not shown again.", secret = model.resetLink())
    @endif
    @template.parts.table(label = "Accounts", style = "stacked", heads = List.of("Name", "E-mail address", "_Actions"), content = @`
        @for(var account : model.accounts())
            <tr>
                <th scope="row"><a href="/accounts/${account.id()}">${account.name()}</a> @if(account.operator())@template.parts.tag(tone = "busy", text = "Operator")@endif</th>
                <td>${account.email()}</td>
                <td class="number">
                    @template.parts.action(page = page, url = "/accounts/" + account.id() + "/reset", label = "Make a reset link", about = "for " + account.name(), style = "quiet")
                    @if(account.operator() && account.id() != page.account().id())
                        @template.parts.action(page = page, url = "/accounts/" + account.id() + "/demote", label = "End the operator's role", about = "of " + account.name(), style = "quiet")
                    @endif
                </td>
            </tr>
        @endfor
    `)
`)
