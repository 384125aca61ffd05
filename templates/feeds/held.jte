@import interco.feed.TableFeed
@import interco.web.Page
@import interco.web.documents.PointPages
@import interco.web.held.HeldPages
@param Page page
@param HeldPages.Model<TableFeed> model
@template.layout.app(page = page, title = "Held records", section = "connection-points", lead = "These came in " + model.about().spec().document() + " documents, and could not be applied. Each is read again when you change the feed.", crumbs = @`<a href="${page.url("/connection-points")}">Connection points</a> <a href="${page.url(PointPages.path(model.about().point().code()))}">${model.about().point().name()}</a>`, content = @`
    @template.held.list(page = page, model = model, fromDocuments = true)
`)
