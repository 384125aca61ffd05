@import gg.jte.Content
@import interco.web.Page
@import interco.web.documents.RoundTripPages
@param Page page
@param int at
@param Content content
@template.layout.app(page = page, title = "Set up a round trip", section = "flows", lead = "An order goes from one company's application to another's, and the answer comes back.", crumbs = @`<a href="${page.url("/flows")}">Flows</a>`, content = @`
    @template.parts.steps(steps = RoundTripPages.STEPS, at = at)
    ${content}
`)
