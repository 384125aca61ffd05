@import interco.web.Page
@import interco.web.control.RequestPages
@param Page page
@param RequestPages.Wish model
!{var table = model.table();}
@template.layout.app(page = page, title = model.record() == null ? "Request a new record" : "Request a change of " + table.title(model.record().liveKey()), section = "tables",
    lead = "It goes to " + model.owner() + ". If the owner approves, it comes back as any change does.",
    crumbs = @`@template.records.crumbs(page = page, table = table)`, content = @`
    @if(model.ways().size() > 1)@template.parts.tabs(tabs = model.ways(), at = model.owner())@endif
    <form method="post" action="${page.path()}" class="card">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "subscription")
        @template.records.inputs(page = page, table = table, inputs = model.inputs())
        @template.parts.input(page = page, name = "reason", label = "Reason", type = "lines", hint = "For whoever decides.")
        <div class="row"><button class="primary">Send the request</button><a href="${page.url("/tables/" + table.code() + "/records")}${model.record() == null ? "" : "/" + model.record().id()}">Cancel</a></div>
    </form>
`)
