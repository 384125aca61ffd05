@import interco.access.Account
@import interco.web.Page
@param Page page
@param Account model
@template.layout.app(page = page, title = model.name(), section = "accounts", crumbs = @`<a href="/accounts">Accounts</a>`, content = @`
    <form method="post" action="/accounts/${model.id()}" class="card narrow">
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "name", label = "Name")
        @template.parts.input(page = page, name = "email", label = "E-mail address", type = "email")
        <div><button class="primary">Save the account</button></div>
    </form>
    @if(!model.operator())
        @template.parts.danger(page = page, url = "/accounts/" + model.id() + "/close", label = "Close this account", confirm = "Close the account of " + model.name(), content = @`
            <p>They leave every company, and the tokens and invitations that they have made end. History keeps their name. This can't be undone.</p>
        `)
    @endif
`)
