@import interco.web.account.AccountPages
@import interco.web.Page
@param Page page
@param AccountPages.Other model
!{var account = model.account();}
@template.layout.app(page = page, title = account.name(), section = "accounts", crumbs = @`<a href="/accounts">Accounts</a>`, content = @`
    <form method="post" action="/accounts/${account.id()}" class="card narrow">
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "name", label = "Name")
        @template.parts.input(page = page, name = "email", label = "E-mail address", type = "email")
        <div><button class="primary">Save the account</button></div>
    </form>
    @if(!account.operator())
        @template.parts.danger(page = page, url = "/accounts/" + account.id() + "/close", label = "Close this account", confirm = "Close the account of " + account.name(), content = @`
            <p>They leave every company, and the tokens and invitations that they have made end. History keeps their name. This can't be undone.</p>
            @if(!model.ties().isEmpty())<ul>@for(var tie : model.ties())<li>${tie}</li>@endfor</ul>@endif
        `)
    @endif
`)
