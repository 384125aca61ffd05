@import interco.web.webhooks.EndpointPages
@import interco.web.Option
@import interco.web.Page
@param Page page
@param EndpointPages.Editor model
@template.layout.app(page = page, title = model.endpoint() == null ? "New endpoint" : "Edit " + model.endpoint().name(), section = "endpoints", crumbs = @`<a href="${page.url("/endpoints")}">Endpoints</a>`, content = @`
    <form method="post" action="${page.path()}" class="stack narrow">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        <div class="card">
            @template.parts.input(page = page, name = "name", label = "Name")
            @template.parts.input(page = page, name = "url", label = "Address", placeholder = "https://erp.example.com/interco")
            @template.parts.input(page = page, name = "batch", label = "Most events in a call (optional)", placeholder = "1", hint = "Up to 1,000, so that a large import isn't a call for each row. Above 1, every call has the form of a batch.")
            @template.parts.tick(page = page, name = "paused", label = "Paused", hint = "Changes wait until it is resumed.")
        </div>
        <h2 id="tables">Tables</h2>
        @for(var table : model.tables())
            !{var input = EndpointPages.input(table.code());}
            <div class="card">
                <div class="switch">@template.parts.tick(page = page, name = input, label = table.name())</div>
                <div class="if-switched">@template.parts.filterRows(page = page, prefix = input + ".f", fields = Option.fields(table.fields()), label = "Only records of " + table.name() + " where")</div>
            </div>
        @else
            <p class="soft">This company has no tables yet.</p>
        @endfor
        @template.parts.filterHelp()
        <div class="row">
            <button class="primary" name="step" value="save">Save the endpoint</button>
            <button name="step" value="rows">Show more rows</button>
        </div>
    </form>
`)
