@import interco.endpoint.Endpoint
@import interco.web.webhooks.EndpointPages
@import java.util.List
@import interco.web.Page
@import interco.web.webhooks.PushPages
@import interco.web.Show
@param Page page
@param List<Endpoint.Status> model
@template.layout.app(page = page, title = "Endpoints", section = "endpoints", lead = "Outside systems that are sent this company's changes.", actions = @`
    @if(page.isAdmin())<a class="button primary" href="${page.url("/endpoints/new")}">New endpoint</a>@endif
`, content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No endpoints yet", text = "An endpoint gets a signed webhook for each change of the tables that you choose. That is how changes reach your ERP as they happen.", url = page.isAdmin() ? page.url("/endpoints/new") : null, button = "Set up an endpoint")
    @else
        @template.parts.live(url = page.path(), content = @`
            @template.parts.table(label = "Endpoints", style = "stacked", heads = List.of("Endpoint", "State", "#Waiting", "Last success"), content = @`
                @for(var status : model)
                    <tr>
                        <th scope="row"><a href="${page.url(EndpointPages.path(status.endpoint().code()))}">${status.endpoint().name()}</a></th>
                        <td>@template.parts.tag(tone = PushPages.tone(status.state()), text = Show.words(status.state()))</td>
                        <td class="number" data-label="Waiting">${page.local().number(status.waiting())}</td>
                        <td data-label="Last success">@template.parts.time(page = page, at = status.target().deliveredAt())</td>
                    </tr>
                @endfor
            `)
        `)
    @endif
`)
