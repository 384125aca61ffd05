@import interco.web.Option
@import interco.web.company.AuditPages
@import java.util.List
@import interco.web.Page
@import interco.setup.SetupDifference
@param Page page
@param AuditPages.Listing model
@template.layout.app(page = page, title = "Audit trail", section = "audit", lead = "Every change of set-up, role, token or secret, and what the operator has done here. Changes of records are in the history.",
    actions = @`<a class="button" href="${page.url("/audit/export") + page.query("after", "")}">Export as CSV</a>`, content = @`
    <form class="bar" role="search">
        @template.parts.input(page = page, name = "from", label = "From", type = "date")
        @template.parts.input(page = page, name = "to", label = "To", type = "date")
        @template.parts.select(page = page, name = "author", label = "Who", options = Option.all(model.authors(), author -> author, author -> author), blank = "Anyone")
        @template.parts.input(page = page, name = "q", label = "What", type = "search")
        <button>Show</button>
    </form>
    @if(model.entries().items().isEmpty())<p class="note idle">Nothing fits these choices.</p>@endif
    @template.parts.table(label = "Audit trail", style = "stacked", heads = List.of("When", "Who", "What", "Details"), content = @`
        @for(var entry : model.entries().items())
            <tr>
                <td>@template.parts.time(page = page, at = entry.at(), exact = true)</td>
                <td>${entry.author()} @if(entry.operator())@template.parts.tag(tone = "busy", text = "Operator")@endif</td>
                <td class="lead">${entry.action()}: <b>${entry.subject()}</b></td>
                <td>
                    @if(entry.before() != null || entry.after() != null)
                        <details>
                            <summary class="tight">Show</summary>
                            <ul class="changes">
                                @for(var difference : SetupDifference.between(entry.before(), entry.after()))
                                    @template.parts.change(label = difference.setting(), from = difference.from(), to = difference.to())
                                @endfor
                            </ul>
                        </details>
                    @endif
                </td>
            </tr>
        @endfor
    `)
    @template.parts.pager(page = page, next = model.entries().next())
`)
