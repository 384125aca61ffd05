@import java.util.List
@import interco.web.Page
@import interco.web.quality.QualityPages
@param Page page
@param QualityPages.Offences model
!{var table = model.table();}
!{var home = page.url("/tables/" + table.code());}
@template.quality.frame(page = page, table = table, at = "Broken rules", lead = "The records that break a rule: those from before it, and those that it only warns of.",
    actions = @`@if(!model.offences().items().isEmpty())<a class="button" href="${home}/quality/download">Export as CSV</a>@endif`, content = @`
    @if(table.control().rules().isEmpty())
        @template.parts.empty(title = "This table has no rules", text = "A field can have a format such as IBAN, a pattern or a condition, or be unique.", url = page.isAdmin() ? home + "/rules" : null, button = "Add rules")
    @elseif(model.offences().items().isEmpty())
        <p class="note good">No record breaks a rule.</p>
    @else
        @template.parts.table(label = "Broken rules", style = "stacked", heads = List.of("Record", "What is wrong", "_Actions"), content = @`
            @for(var offence : model.offences().items())
                !{var record = home + "/records/" + offence.id();}
                <tr>
                    <th scope="row"><a href="${record}">${table.title(String.join(" · ", offence.key()))}</a></th>
                    <td class="whole">${offence.detail()}</td>
                    <td class="number">@if(page.isEditor())<a href="${record}/edit#v.${offence.field()}">Mend<span class="unseen"> ${String.join(" · ", offence.key())}</span></a>@endif</td>
                </tr>
            @endfor
        `)
    @endif
    @template.parts.pager(page = page, next = model.offences().next(), label = "More")
`)
