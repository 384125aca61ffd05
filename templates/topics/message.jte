@import interco.web.MessageView
@import interco.web.Page
@param Page page
@param MessageView model
@template.layout.app(page = page, title = "Message " + model.message().number(), section = "topics", crumbs = @`
    <a href="${page.url("/topics")}">Topics</a> <a href="${page.url(model.path() + "/messages")}">${model.title()}</a>
`, content = @`@template.parts.message(page = page, model = model)`)
