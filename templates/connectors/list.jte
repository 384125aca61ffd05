@import java.util.List
@import interco.web.Page
@import interco.web.syncs.ConnectorPages
@param Page page
@param List<ConnectorPages.Line> model
@template.layout.app(page = page, title = "Connectors", section = "connectors", lead = "How this company reaches its ERP and its other systems.", actions = @`
    @if(page.isAdmin())<a class="button primary" href="${page.url("/connectors/new")}">New connector</a>@endif
`, content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No connectors yet", text = "Connect Business Central, an OData service, a database or an SFTP folder. Its records can then be read into your tables, and yours written into it.", url = page.isAdmin() ? page.url("/connectors/new") : null, button = "Connect a system")
    @else
        @template.parts.table(label = "Connectors", style = "stacked", heads = List.of("Connector", "Kind", "#Syncs"), content = @`
            @for(var line : model)
                <tr>
                    <th scope="row"><a href="${page.url(ConnectorPages.path(line.connector().code()))}">${line.connector().name()}</a></th>
                    <td>${line.kind()}</td>
                    <td class="number" data-label="Syncs">${page.local().number(line.syncs().size())}</td>
                </tr>
            @endfor
        `)
    @endif
`)
