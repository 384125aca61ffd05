@import java.util.List
@import interco.web.Page
@import interco.web.webhooks.SourcePages
@import interco.source.WebhookSource
@param Page page
@param List<WebhookSource.Status> model
@template.layout.app(page = page, title = "Sources", section = "sources", lead = "Outside systems that post records to this company.", actions = @`
    @if(page.isAdmin())<a class="button primary" href="${page.url("/sources/new")}">New source</a>@endif
`, content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No sources yet", text = "A source gives a shop, a PIM or a database an address to send its webhooks to. What it sends becomes this company's own records.", url = page.isAdmin() ? page.url("/sources/new") : null, button = "Set up a source")
    @else
        @template.parts.live(url = page.path(), content = @`
            @template.parts.table(label = "Sources", style = "stacked", heads = List.of("Source", "State", "Table", "#Received", "#Held"), content = @`
                @for(var status : model)
                    !{var home = page.url(SourcePages.path(status.source().code()));}
                    <tr>
                        <th scope="row"><a href="${home}">${status.source().name()}</a></th>
                        <td>@template.parts.tag(tone = status.held() > 0 ? "warn" : status.waiting() > 0 ? "busy" : status.source().received() == 0 ? "idle" : "good", text = status.held() > 0 ? "Needs attention" : status.waiting() > 0 ? "Behind" : status.source().received() == 0 ? "Nothing yet" : "Up to date")</td>
                        <td data-label="Table"><a href="${page.url("/tables/" + status.table().code() + "/records")}">${status.table().name()}</a></td>
                        <td class="number" data-label="Received"><a href="${home}#deliveries">${page.local().number(status.source().received())}</a></td>
                        <td class="number" data-label="Held"><a href="${home}">${page.local().number(status.held())}</a></td>
                    </tr>
                @endfor
            `)
        `)
    @endif
`)
