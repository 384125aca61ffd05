@import interco.web.company.AdminPages
@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.Show
@param Page page
@param AdminPages.TokenList model
@template.layout.app(page = page, title = "API tokens", section = "tokens", lead = "A token lets a program, such as your ERP, work in this company and in no other. It ends with whoever made it.", actions = @`<a class="button" href="/api">API reference</a>`, content = @`
    @if(model.secret() != null)
        @template.parts.secret(title = "Copy the token now", text = "Only its hash is kept, so it can't be shown again.", secret = model.secret())
        <pre>curl -H "Authorization: Bearer ${model.secret()}" ${model.apiUrl()}/tables</pre>
    @endif
    @if(!model.tokens().isEmpty())
        @template.parts.table(label = "Tokens", style = "stacked", heads = List.of("Name", "Role", "Made by", "Created", "_Actions"), content = @`
            @for(var token : model.tokens())
                <tr>
                    <th scope="row">${token.name()}</th>
                    <td>${Show.words(token.role())}</td>
                    <td data-label="Made by">${token.maker() == null ? "Not known" : token.maker()}</td>
                    <td data-label="Created">@template.parts.time(page = page, at = token.createdAt())</td>
                    <td class="number">@template.parts.action(page = page, url = page.url("/tokens/" + token.id() + "/revoke"), label = "Revoke", about = token.name(), style = "quiet")</td>
                </tr>
            @endfor
        `)
    @endif
    <form method="post" action="${page.url("/tokens")}" class="card narrow">
        <h2>New token</h2>
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "name", label = "Name", hint = "History shows it as the author of what the program changes.")
        @template.parts.choices(page = page, name = "role", label = "Role", options = Option.roles())
        <div><button class="primary">Create the token</button></div>
    </form>
`)
