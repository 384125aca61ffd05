@import interco.data.table.Field
@import interco.web.Page
@import interco.web.lists.ListPage
@param Page page
@param ListPage.Model model
!{var query = model.query();}
!{var table = query.table();}
!{var found = model.found();}
!{var home = page.url("/tables/" + table.code());}
!{var withdrawn = query.isOfWithdrawn();}
@template.layout.app(page = page, title = table.name(), section = "tables", crumbs = @`<a href="${page.url("/tables")}">Tables</a>`, actions = @`
    <a class="button" href="${page.url("/history?table=" + table.code())}">History</a>
    <a class="button" href="${home}/quality">Quality</a>
    @if(page.isAdmin())<a class="button" href="${home}/design">Fields</a>@endif
    <a class="button" href="${page.url(query.with("sort", query.sort().code()).withColumns(query.columns()).path("export"))}">Export</a>
    @if(page.isEditor())
        <a class="button" href="${page.url("/imports/new?table=" + table.code())}">Import</a>
        @if(model.subscribed())<a class="button" href="${home}/request">Request a new record</a>@endif
        <a class="button primary" href="${home}/new-record">New record</a>
    @endif
`, content = @`
    @template.lists.views(page = page, model = model)
    @if(!found.records().isEmpty() || model.narrowed())@template.lists.conditions(page = page, model = model)@endif
    @if(found.records().isEmpty() && model.narrowed())
        @template.parts.empty(title = "Nothing matches", text = "No record fits this search and these conditions.", url = page.url(query.whole().path()), button = "Show all records")
    @elseif(found.records().isEmpty())
        @template.parts.empty(title = withdrawn ? "No withdrawn records" : "No records yet", text = withdrawn ? "A record that its publisher takes back is kept here, for what still refers to it." : "Import the list that you have, or add records one by one.", url = page.isEditor() && !withdrawn ? page.url("/imports/new?table=" + table.code()) : null, button = "Import a file")
    @else
        <div class="row tools">
            @if(model.editable())
                <form method="post" action="${home}/change" id="ticked">
                    @template.parts.csrf(page = page)
                    @template.lists.carried(query = query)
                    <button>Change the ticked</button>
                </form>
                <a class="button" href="${page.url(query.path("change"))}">${model.narrowed() ? "Change all that match" : "Change all"}</a>
            @endif
            <a class="button" href="${page.url(query.withColumns(model.columns().stream().map(Field::code).toList()).path("columns"))}">Columns</a>
            @if(model.hasTree())<a class="button" href="${page.url(query.path("tree"))}">Show as a tree</a>@endif
            @if(model.editable())<small id="keys" hidden>Click a cell, move with the arrows, and type or press Enter to edit it.</small>@endif
        </div>
        @template.lists.records(page = page, model = model)
        <nav class="row" aria-label="Pages">
            !{var total = found.total() == null ? null : new ListPage.Total(found.total(), found.number());}
            @if(found.number() > 1)
                <a class="button" href="${page.url(query.path())}">First</a>
                <a class="button" href="${page.url(query.with("page", Long.toString(found.number() - 1)).path())}">Previous</a>
            @endif
            @if(found.hasNext())
                <a class="button" href="${page.url(query.with("page", Long.toString(found.number() + 1)).path())}">Next</a>
                @if(total != null)<a class="button" href="${page.url(query.with("page", Long.toString(total.pages())).path())}">Last</a>@endif
            @endif
            <span class="soft" aria-live="polite">
                @if(total != null)
                    @template.lists.total(page = page, model = total)
                @else
                    <%-- The delay spares the count for pages that someone only passes through. --%>
                    <span hx-get="${page.url(query.with("page", Long.toString(found.number())).path("total"))}" hx-trigger="load delay:300ms" hx-select="#total" hx-swap="outerHTML">Page ${page.local().number(found.number())}</span>
                @endif
            </span>
        </nav>
    @endif
    @if(model.view() != null)
        @if(!model.view().isShared() || page.isEditor())
            @template.parts.danger(page = page, url = home + "/views/" + model.view().id() + "/delete", label = "Remove this view", confirm = "Remove " + model.view().name(), content = @`
                <p>${model.view().isShared() ? "It goes for everyone in this company." : "Only you have it."} No record is touched.</p>
            `)
        @endif
    @elseif(!query.parameters().isEmpty() && !withdrawn)
        <details class="card narrow" open="${page.form().has("name")}">
            <summary>Save as a view</summary>
            <form method="post" action="${home}/views" class="stack">
                @template.parts.csrf(page = page)
                @template.lists.carried(query = query)
                @template.parts.input(page = page, name = "name", label = "Name of the view", hint = "It keeps the columns, the conditions and the order, and takes the place of one with that name.")
                @if(page.isEditor())@template.parts.tick(page = page, name = "shared", label = "For everyone in this company")@endif
                <div><button class="primary">Save the view</button></div>
            </form>
        </details>
    @endif
`)
