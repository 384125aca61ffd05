@import interco.data.table.Table
@import interco.web.Page
@param Page page
@param Table model
@template.layout.app(page = page, title = "Sections of " + model.name(), section = "tables", lead = "Fields with the same section stand together on a record's page. The sections come in the order of their first fields.", crumbs = @`@template.records.crumbs(page = page, table = model)`, content = @`
    <form method="post" class="card">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        <div class="fields">@for(var field : model.fields())@template.parts.input(page = page, name = "section." + field.code(), label = field.label())@endfor</div>
        <div class="row"><button class="primary">Save the sections</button><button name="automatic" value="true">Group them by their kind</button></div>
    </form>
`)
