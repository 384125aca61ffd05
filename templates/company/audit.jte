@import interco.access.Audit
@import java.util.List
@import interco.web.Page
@import interco.web.company.SetupDifference
@import interco.base.Slice
@param Page page
@param Slice<Audit.Entry> model
@template.layout.app(page = page, title = "Audit trail", section = "audit", lead = "Every change of set-up, role, token or secret, and what the operator has done here. Changes of records are in the history.", content = @`
    @template.parts.table(label = "Audit trail", style = "stacked", heads = List.of("When", "Who", "What", "Details"), content = @`
        @for(var entry : model.items())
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
    @template.parts.pager(page = page, next = model.next())
`)
