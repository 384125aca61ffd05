@import interco.web.Page
@import interco.web.webhooks.SourcePages
@param Page page
@param SourcePages.Received model
!{var home = page.url("/sources/" + model.source().code());}
!{var number = model.post().position();}
@template.layout.app(page = page, title = "Delivery " + number, section = "sources", lead = "Received " + page.local().time(model.post().receivedAt()) + ". A replay leaves alone what later deliveries or people have changed.",
        crumbs = @`<a href="${page.url("/sources")}">Sources</a> <a href="${home}/view">${model.source().name()}</a>`, actions = @`
    @if(page.isAdmin())<a class="button" href="${home}/edit?delivery=${number}">Map from this delivery</a>@endif
    @if(page.isEditor())@template.parts.action(page = page, url = home + "/deliveries/" + number + "/replay", label = "Replay")@endif
`, content = @`
    <div class="card">
        @if(!model.post().headers().values().isEmpty())
            <dl class="facts">@for(var header : model.post().headers().values().entrySet())<dt>${header.getKey()}</dt><dd>${header.getValue()}</dd>@endfor</dl>
        @endif
        <pre>${model.body()}</pre>
    </div>
`)
