@import interco.web.Page
@param Page page
@template.layout.app(page = page, title = "Settings", section = "settings", content = @`
    <form method="post" class="card narrow">
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "name", label = "Company name", hint = "Its code, in addresses and the API, stays " + page.company().code() + ".")
        <div><button class="primary">Save</button></div>
    </form>
`)
