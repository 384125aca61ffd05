@import interco.monitor.Dashboard
@import java.util.List
@import interco.web.Page
@param Page page
@param List<Dashboard.Published> model
@template.layout.app(page = page, title = "Topics", section = "topics", lead = "What this company offers to its parties.", actions = @`
    @if(page.isAdmin())<a class="button primary" href="${page.url("/topics/new")}">New topic</a>@endif
`, content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No topics yet", text = "A topic offers some of your tables to other companies. You choose the fields, the records and who may subscribe.", url = page.isAdmin() ? page.url("/topics/new") : null, button = "Publish a topic")
    @else
        @template.parts.live(url = page.path(), content = @`@template.topics.table(page = page, topics = model)`)
    @endif
`)
