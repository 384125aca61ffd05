@import interco.web.documents.FlowPages
@import java.util.List
@import interco.web.Page
@param Page page
@param FlowPages.Listing model
@template.layout.app(page = page, title = "Flows", section = "flows", lead = "A flow takes what one connection point sends to others, whatever the document is addressed to.", actions = @`
    @if(page.isEditor())<a class="button" href="${page.url("/documents/new")}">Where would a document go?</a>@endif
    @if(page.isAdmin())<a class="button" href="${page.url("/round-trips/new")}">Set up a round trip</a>@endif
    @if(page.isAdmin())<a class="button primary" href="${page.url("/flows/new")}">New flow</a>@endif
`, content = @`
    @if(model.flows().isEmpty())
        @template.parts.empty(title = "No flows yet", text = "A document from a party is addressed to Default, so only a flow can take it on to an application. Replies find their way back without one.", url = page.isAdmin() ? page.url("/flows/new") : null, button = "Make the first flow")
    @else
        @template.parts.table(label = "Flows", heads = List.of("Flow", "State", "From", "To", "Documents", "Only if", "Translation"), content = @`
            @for(var flow : model.flows())
                <tr>
                    <th scope="row">@if(page.isAdmin())<a href="${page.url("/flows/" + flow.code() + "/edit")}">${flow.name()}</a>@else${flow.name()}@endif</th>
                    <td>@template.parts.tag(tone = flow.isActive() ? "good" : "idle", text = flow.isActive() ? "Active" : "Not active")</td>
                    <td>${model.names(List.of(flow.from()))}</td>
                    <td>${model.names(flow.to())}</td>
                    <td>${String.join(", ", flow.documents())}@for(var warning : flow.warnings(model.points()))<span class="error">${warning}</span>@endfor</td>
                    <td>@for(var condition : flow.conditions())<div><code>${condition.subject()}</code> is <code>${condition.is()}</code></div>@endfor</td>
                    !{var paths = flow.translations().isEmpty() ? null : page.local().count(flow.translations().size(), "path");}
                    <td>@if(page.isAdmin())<a href="${page.url("/flows/" + flow.code() + "/translation")}">${paths == null ? "Translate codes" : paths}<span class="unseen"> in ${flow.name()}</span></a>@else${paths}@endif</td>
                </tr>
            @endfor
        `)
    @endif
`)
