@import interco.access.Account
@import interco.web.Page
@param Page page
@param Account model
@template.layout.door(page = page, title = "Set a new password", content = @`
    <p class="soft">For ${model.email()}.@if(page.offers().signOn() != null) If the account is connected to ${page.offers().signOn()}, connect it again afterwards.@endif</p>
    <form method="post" class="stack">
        @template.parts.csrf(page = page)
        @template.account.password(page = page, label = "New password")
        <button class="primary">Set the password</button>
    </form>
`)
