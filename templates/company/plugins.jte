@import java.util.List
@import interco.broker.spi.Transfer
@import interco.web.Page
@import interco.web.company.PluginPages
@param Page page
@param List<PluginPages.Part> model
@template.layout.app(page = page, title = "Plug-ins", section = "plugins", lead = "The ways of reaching parties, and other plug-ins, that need settings before this company can use them.", content = @`
    @for(var part : model)
        !{var home = page.url("/plugins/" + part.plugin().name());}
        <form method="post" action="${home}" class="card narrow">
            <header><h2>${part.plugin().label()}</h2>@template.parts.tag(tone = part.ready() ? "good" : "idle", text = part.ready() ? "Set up" : "Not set up")</header>
            @template.parts.csrf(page = page)
            @for(var setting : part.plugin().settings())
                @template.parts.input(page = page, name = part.input(setting), label = setting.label(), type = setting.secret() ? "password" : "text",
                        hint = setting.hint() + (setting.secret() && part.ready() ? " Leave it empty to keep the one that is saved." : ""))
            @endfor
            @if(part.ready() && part.plugin() instanceof Transfer)<p class="soft">If you change where this company is reached, use "Test the connection" on each party's page to tell it.</p>@endif
            <div><button class="primary">Test and save</button></div>
        </form>
        @if(part.ready())
            @template.parts.danger(page = page, url = home + "/delete", label = "Remove the settings of " + part.plugin().label(), confirm = "Remove them", content = @`
                <p>Whatever uses it stops until it is set up again. No linked party may still depend on it.</p>
            `)
        @endif
    @endfor
`)
