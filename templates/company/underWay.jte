@import java.util.List
@import interco.base.Text
@import interco.limit.Activities
@import interco.web.Page
@param Page page
@param List<Activities.Met> model
@template.layout.app(page = page, title = "Under way", section = "under-way", lead = "Long work that the server is doing for this company, such as an import or a comparison.", content = @`
    @if(page.underWay().isEmpty())
        @template.parts.empty(title = "Nothing is taking long", text = "Work shows here once it has taken a second.")
    @endif
    @if(!model.isEmpty())
        <h2>Limits met</h2>
        <p>Each company has a share of the server. Past it, a request is refused with nothing changed, and background work is tried again. If this goes on, ask whoever sends many requests to send fewer at once, or tell the operator.</p>
        @template.parts.table(label = "Limits met", heads = List.of("Short of", "#Times", "Last"), content = @`
            @for(var met : model)
                <tr>
                    <th scope="row">${Text.capital(met.limit().label())}</th>
                    <td class="number">${page.local().number(met.times())}</td>
                    <td>@template.parts.time(page = page, at = met.last())</td>
                </tr>
            @endfor
        `)
    @endif
`)
