@import interco.web.Page
@param Page page
@template.layout.door(page = page, title = "Create the operator", content = @`
    <p class="soft">The operator runs this environment: creates its companies, and can act in each of them.</p>
    @template.account.newcomer(page = page, button = "Create the account")
`)
