@import interco.web.files.ExportPages
@import interco.web.Page
@param Page page
@param ExportPages.Scope model
!{var home = page.url("/tables/" + model.table().code());}
@template.layout.app(page = page, title = "Export " + model.table().name(), section = "tables", lead = "No cell of an export runs as a formula, and importing it again changes nothing.", crumbs = @`
    <a href="${page.url("/tables")}">Tables</a> <a href="${home}/records">${model.table().name()}</a>
`, content = @`
    <form class="card narrow" method="get" action="${home}/export/file">
        @for(var parameter : model.list().entrySet())<input type="hidden" name="${parameter.getKey()}" value="${parameter.getValue()}">@endfor
        <p>
            <span class="value">${model.description()}</span> <span class="soft">(${page.local().number(model.count())} at present)</span>
            @if(model.narrowed())<a href="${home}/export">Export the whole table instead</a>@endif
        </p>
        @template.parts.choices(page = page, name = "format", label = "Format", options = model.formats())
        @template.parts.choices(page = page, name = "period", label = "Records", options = model.periods())
        <div class="fields">@template.parts.input(page = page, name = "time", label = "Time (" + page.local().zone() + ")", type = "datetime-local")</div>
        <div class="row"><button class="primary">Download</button></div>
    </form>
`)
