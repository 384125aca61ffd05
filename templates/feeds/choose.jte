@import interco.web.Option
@import interco.web.Page
@import interco.web.documents.PathRows
@import interco.web.documents.PointPages
@param Page page
@param PathRows.Choice model
@template.layout.app(page = page, title = model.title(), section = "connection-points", lead = model.lead(), crumbs = @`<a href="${page.url("/connection-points")}">Connection points</a> <a href="${page.url(PointPages.path(model.point().code()))}">${model.point().name()}</a>`, content = @`
    @if(model.tables().isEmpty())
        @template.parts.empty(title = "No tables yet", text = "Make the table first, perhaps from a template.", url = page.url("/tables"), button = "Go to the tables")
    @else
        <form method="post" action="${page.path()}" class="card narrow">
            @template.parts.csrf(page = page)
            @template.parts.select(page = page, name = "document", label = "Document", options = model.documents(), blank = "Another")
            <div data-only-if="document=">@template.parts.input(page = page, name = "other", label = "The other document's name", placeholder = "Such as Sync.Location")</div>
            @template.parts.select(page = page, name = "table", label = "Table", options = Option.tables(model.tables()), blank = "")
            <div><button class="primary" name="step" value="next">Next</button></div>
        </form>
    @endif
`)
