@import interco.web.Page
@import interco.web.tables.CellPages
@param Page page
@param CellPages.Editor model
<form method="post" action="${page.path()}" class="cell-editor" novalidate>
    @template.parts.csrf(page = page)
    @template.parts.hidden(page = page, name = "tag")
    @template.records.input(page = page, table = model.table(), input = model.input(), bare = true)
    @for(var fault : page.form().faults())
        @if(!model.input().name().equals(fault.field()))<span class="error">${fault.detail()}</span>@endif
    @endfor
</form>
