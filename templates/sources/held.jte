@import interco.web.held.HeldPages
@import interco.web.Page
@import interco.source.WebhookSource
@param Page page
@param HeldPages.Model<WebhookSource> model
!{var home = page.url(model.home());}
@template.layout.app(page = page, title = "Held records", section = "sources", lead = "These were accepted but could not be applied. Each is read again when you change the source.",
        crumbs = @`<a href="${page.url("/sources")}">Sources</a> <a href="${home}/view">${model.about().name()}</a>`, content = @`
    @template.held.list(page = page, model = model)
    @if(page.isEditor() && model.cause() != null)<section class="card">@template.pushes.since(page = page, url = home + "/replay", label = "Replay all that are held")</section>@endif
`)
