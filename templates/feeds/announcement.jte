@import interco.web.Option
@import interco.web.Page
@import interco.web.documents.AnnouncementPages
@import interco.web.documents.PointPages
@param Page page
@param AnnouncementPages.Model model
@template.layout.app(page = page, title = model.table().name() + " as " + page.form().get("document"), section = "connection-points", lead = "Each change becomes a document. What has come in through " + model.point().name() + " is not announced back to it.", crumbs = @`<a href="${page.url("/connection-points")}">Connection points</a> <a href="${page.url(PointPages.path(model.point().code()))}">${model.point().name()}</a>`, content = @`
    <form method="post" action="${page.path()}" class="stack">
        <div class="card">
            @template.feeds.paths(page = page, table = model.table(), pathLabel = "Path below the noun")
            @template.parts.filterRows(page = page, prefix = "f", fields = Option.fields(model.table().fields()), label = "Only records where (optional)")
            @template.parts.input(page = page, name = "entity", label = "Accounting entity (optional)", hint = "Each document names it.")
            <div class="row">
                <button name="step" value="show">Show the result</button>
                <button class="primary" name="step" value="save">Save the announcement</button>
            </div>
        </div>
        <section class="card" id="result">
            <h2>Result</h2>
            @if(model.example() == null)<p class="soft">With complete rows, this shows the document for one record.</p>@else<pre>${model.example()}</pre>@endif
        </section>
    </form>
    @if(model.announcement() != null)
        @template.parts.danger(page = page, url = page.url("/announcements/" + model.announcement().id() + "/delete"), label = "Remove this announcement", confirm = "Remove the announcement", content = @`<p>The documents that it has made go on.</p>`)
    @endif
`)
