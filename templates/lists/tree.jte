@import interco.data.search.RecordSearch
@import interco.data.table.Table
@import interco.web.Option
@import interco.web.Page
@import interco.web.lists.TreePage
@param Page page
@param TreePage.Tree model
!{var query = model.query();}
@template.layout.app(page = page, title = query.table().name() + " as a tree", lead = "Each record stands under its " + model.parent().field().label() + ".", section = "tables", crumbs = @`@template.records.crumbs(page = page, table = query.table())`, actions = @`
    <a class="button" href="${page.url(query.path())}">Show as a list</a>
`, content = @`
    @if(model.parents().size() > 1)
        @template.parts.tabs(tabs = Option.all(model.parents(), one -> page.url(query.with("by", one.field().code()).path("tree")), one -> one.field().label()), at = model.parent().field().label())
    @endif
    @if(model.top() == null)
        @template.parts.empty(title = "Too many records for a tree", text = "A tree can have " + page.local().number(RecordSearch.LARGE) + ". Narrow the list first.")
    @elseif(model.top().children() == 0)
        @template.parts.empty(title = "Nothing to show", text = "The list has no records.")
    @else
        <div class="card">
            @if(!model.top().key().isEmpty())<h2>Under ${Table.showKey(model.top().key())} ${model.top().caption()}</h2>@endif
            @template.lists.branch(page = page, tree = model, parent = model.top(), from = model.from())
        </div>
    @endif
`)
