@import java.util.List
@import interco.web.Page
@import interco.web.documents.PointPages
@param Page page
@param List<PointPages.Line> model
@template.layout.app(page = page, title = "Connection points", section = "connection-points", lead = "The mailboxes of this company's applications, and the ways to its parties.", actions = @`
    @if(page.isAdmin())<a class="button" href="${page.url("/round-trips/new")}">Set up a round trip</a>@endif
    @if(page.isAdmin())<a class="button primary" href="${page.url("/connection-points/new")}">New connection point</a>@endif
`, content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No connection points yet", text = "An application that sends or receives documents, such as orders, needs a connection point. So does each party that they go to.", url = page.isAdmin() ? page.url("/connection-points/new") : null, button = "Add the first")
    @else
        @template.parts.table(label = "Connection points", heads = List.of("Connection point", "For", "Sends", "Receives", "#Waiting"), content = @`
            @for(var line : model)
                <tr>
                    <th scope="row"><a href="${page.url(PointPages.path(line.point().code()))}">${line.point().name()}</a></th>
                    <td>${line.party() == null ? "An application" : "The party " + line.party().name()}</td>
                    <td>${String.join(", ", line.point().sends())}</td>
                    <td>${String.join(", ", line.point().receives())}</td>
                    <td class="number">${page.local().number(line.waiting())}</td>
                </tr>
            @endfor
        `)
    @endif
`)
