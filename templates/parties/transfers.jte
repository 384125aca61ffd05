@import java.util.List
@import interco.web.Page
@import interco.web.parties.TransferPages
@param Page page
@param List<TransferPages.Part> model
@template.layout.app(page = page, title = "Transfers", section = "parties", lead = "The ways to companies in other environments. HTTP needs no settings; these do.",
        crumbs = @`<a href="${page.url("/parties")}">Parties</a>`, content = @`
    @for(var part : model)
        !{var home = page.url("/transfers/" + part.transfer().name());}
        <form method="post" action="${home}" class="card narrow">
            <header><h2>${part.transfer().label()}</h2>@template.parts.tag(tone = part.ready() ? "good" : "idle", text = part.ready() ? "Set up" : "Not set up")</header>
            @template.parts.csrf(page = page)
            @for(var setting : part.transfer().settings())
                @template.parts.input(page = page, name = part.input(setting), label = setting.label(), type = setting.secret() ? "password" : "text",
                        hint = setting.hint() + (setting.secret() && part.ready() ? " Leave it empty to keep the one that is saved." : ""))
            @endfor
            @if(part.ready())<p class="soft">If you change where this company is reached, use "Test the connection" on each party's page to tell it.</p>@endif
            <div><button class="primary">Test and save</button></div>
        </form>
        @if(part.ready())
            @template.parts.danger(page = page, url = home + "/delete", label = "Remove the settings of " + part.transfer().label(), confirm = "Remove them", content = @`
                <p>This company stops listening there. No linked party may still depend on it.</p>
            `)
        @endif
    @endfor
`)
