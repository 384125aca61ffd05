@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.tables.RecordListPage
@import interco.web.Show
@import interco.base.Text
@param Page page
@param RecordListPage.Model model
!{var table = model.table();}
!{var found = model.found();}
!{var home = page.url("/tables/" + table.code());}
!{var withdrawn = page.form().has("status", "withdrawn");}
!{var supplied = found.records().stream().anyMatch(record -> record.source() != null);}
@template.layout.app(page = page, title = table.name(), section = "tables", crumbs = @`<a href="${page.url("/tables")}">Tables</a>`, actions = @`
    <a class="button" href="${page.url("/history?table=" + table.code())}">History</a>
    <a class="button" href="${home}/quality">Quality</a>
    @if(page.isAdmin())<a class="button" href="${home}/design">Fields</a>@endif
    <a class="button" href="${home}/export${page.query("page", "", "sort", model.sort())}">Export</a>
    @if(page.isEditor())
        <a class="button" href="${page.url("/imports/new?table=" + table.code())}">Import</a>
        @if(model.subscribed())<a class="button" href="${home}/request">Request a new record</a>@endif
        <a class="button primary" href="${home}/new-record">New record</a>
    @endif
`, content = @`
    @if(model.withdrawn() > 0 || withdrawn)
        !{var tabs = List.of(Option.of(page.path(), "Active"), Option.of(page.path() + "?status=withdrawn", "Withdrawn (" + Text.number(model.withdrawn()) + ")"));}
        @template.parts.tabs(tabs = tabs, at = tabs.get(withdrawn ? 1 : 0).label())
    @endif
    @if(!found.records().isEmpty() || model.narrowed())
        <form class="stack" role="search">
            @for(var name : List.of("status", "sort", "order"))@if(page.form().has(name))@template.parts.hidden(page = page, name = name)@endif@endfor
            <div class="bar">
                @template.parts.input(page = page, name = "q", label = "Search", type = "search", placeholder = "Search all fields", bare = true)
                <button>Search</button>
            </div>
            <details open="${model.filtered()}">
                <summary>Filter by field</summary>
                <div class="card">
                    <div class="fields">@for(var field : table.fields())@template.parts.input(page = page, name = "f." + field.code(), label = field.label())@endfor</div>
                    @template.parts.filterHelp()
                    <div class="row"><button class="primary">Apply the filters</button><a href="${page.path()}">Clear</a></div>
                </div>
            </details>
        </form>
    @endif
    @if(found.records().isEmpty() && model.narrowed())
        @template.parts.empty(title = "Nothing matches", text = "No record fits this search and these filters.", url = page.path(), button = "Show all records")
    @elseif(found.records().isEmpty())
        @template.parts.empty(title = withdrawn ? "No withdrawn records" : "No records yet", text = withdrawn ? "A record that its publisher takes back is kept here, for what still refers to it." : "Import the list that you have, or add records one by one.", url = page.isEditor() && !withdrawn ? page.url("/imports/new?table=" + table.code()) : null, button = "Import a file")
    @else
        <div class="scroll" role="group" aria-label="Records" tabindex="0">
            <table class="dense">
                <thead><tr>
                    @for(var field : model.columns())
                        !{var sorted = model.sort().equals(field.code());}
                        <th scope="col" class="${field.type().isNumber() ? "number" : null}" aria-sort="${!sorted ? null : model.descending() ? "descending" : "ascending"}">
                            <a href="${page.with("sort", field.code(), "order", sorted && !model.descending() ? "desc" : "", "page", "")}">${field.label()}@if(sorted)<span aria-hidden="true"> ${model.descending() ? "↓" : "↑"}</span>@endif</a>
                        </th>
                    @endfor
                    @if(supplied)<th scope="col">Owner</th>@endif
                </tr></thead>
                <tbody>
                @for(var record : found.records())
                    <tr>
                        <th scope="row" class="${model.columns().get(0).type().isNumber() ? "number" : null}"><a href="${home}/records/${record.id().toString()}">${record.values().get(model.columns().get(0)) == null ? "(blank)" : Show.value(model.columns().get(0), record.values().get(model.columns().get(0)))}</a></th>
                        @for(var field : model.columns().subList(1, model.columns().size()))<td class="${field.type().isNumber() ? "number" : null}">${Show.value(field, record.values().get(field))}</td>@endfor
                        @if(supplied)<td class="soft">${model.sources().containsKey(record.source()) ? model.sources().get(record.source()).owner() : "This company"}</td>@endif
                    </tr>
                @endfor
                </tbody>
            </table>
        </div>
        <nav class="row" aria-label="Pages">
            !{var total = found.total() == null ? null : new RecordListPage.Total(found.total(), found.number());}
            @if(found.number() > 1)
                <a class="button" href="${page.with("page", "1")}">First</a>
                <a class="button" href="${page.with("page", Long.toString(found.number() - 1))}">Previous</a>
            @endif
            @if(found.hasNext())
                <a class="button" href="${page.with("page", Long.toString(found.number() + 1))}">Next</a>
                @if(total != null)<a class="button" href="${page.with("page", Long.toString(total.pages()))}">Last</a>@endif
            @endif
            <span class="soft" aria-live="polite">
                @if(total != null)
                    @template.records.total(model = total)
                @else
                    <%-- The delay spares the count for pages that someone only passes through. --%>
                    <span hx-get="${home}/total${page.query("page", Long.toString(found.number()))}" hx-trigger="load delay:300ms" hx-select="#total" hx-swap="outerHTML">Page ${Text.number(found.number())}</span>
                @endif
            </span>
        </nav>
    @endif
`)
