@import interco.web.tables.HistoryPages
@import interco.web.Option
@import interco.web.Page
@param Page page
@param HistoryPages.Listing model
@template.layout.app(page = page, title = "History", section = "history", lead = "Who changed which records, newest first. Each act is one change set, and this company's own can be reverted.", actions = @`
    @if(!model.sets().items().isEmpty())
        <a class="button" href="${page.url("/history/export") + page.query("after", "", "format", "xlsx")}">Export for Excel</a>
        <a class="button" href="${page.url("/history/export") + page.query("after", "", "format", "csv")}">Export as CSV</a>
    @endif
`, content = @`
    @if(model.sets().items().isEmpty() && !model.narrowed())
        @template.parts.empty(title = "Nothing has changed yet", text = "Every edit, import and incoming message will show here, with the values that it replaced.")
    @else
        <form class="bar" role="search">
            @template.parts.input(page = page, name = "from", label = "From", type = "date")
            @template.parts.input(page = page, name = "to", label = "To", type = "date")
            @template.parts.select(page = page, name = "author", label = "Who", options = Option.all(model.authors(), author -> author, author -> author), blank = "Anyone")
            @template.parts.select(page = page, name = "table", label = "Table", options = Option.tables(model.tables()), blank = "Any table")
            @template.parts.select(page = page, name = "field", label = "Field", options = Option.fields(model.fields()), blank = model.fields().isEmpty() ? "Choose a table first" : "Any field")
            <button>Show</button>
        </form>
        @if(model.sets().items().isEmpty())
            @template.parts.empty(title = "Nothing matches", text = "No change fits these choices.", url = page.path(), button = "Show all history")
        @else
            @template.history.sets(page = page, sets = model.sets().items())
            @template.parts.pager(page = page, next = model.sets().next())
        @endif
    @endif
`)
