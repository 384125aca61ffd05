@import java.util.List
@import interco.web.Page
@import interco.web.parties.PartyPages
@param Page page
@param PartyPages.Regrouping model
@template.layout.app(page = page, title = "Regroup " + model.party().name(), section = "parties", lead = "Its groups decide what it gets. Nothing is saved yet.", crumbs = @`<a href="${page.url("/parties")}">Parties</a>`, content = @`
    @template.parts.table(label = "Effect on each topic", heads = List.of("Topic", "Subscribes", "#Records", "#Gains", "#Loses"), content = @`
        @for(var entry : model.effects().entrySet())
            @template.topics.effect(page = page, name = entry.getKey(), effect = entry.getValue())
        @endfor
    `)
    <form method="post" action="${page.path()}" class="row">
        @template.parts.csrf(page = page)
        @template.parts.carried(page = page, which = name -> true)
        <button class="primary" name="step" value="save">Save the groups</button>
        <a class="button" href="${page.url(PartyPages.path(model.party().code()))}">Cancel</a>
    </form>
`)
