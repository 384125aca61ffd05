@import interco.access.Account
@import interco.web.Page
@param Page page
@param Account model
@template.layout.app(page = page, title = "Your account", lead = model.signature(), content = @`
    <form method="post" class="card narrow">
        <h2>Change your password</h2>
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "current", label = "Present password", type = "password", autocomplete = "current-password")
        @template.account.password(page = page, label = "New password")
        <div><button class="primary">Change the password</button></div>
    </form>
`)
