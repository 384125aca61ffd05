@import java.util.List
@import interco.web.Page
@import interco.subscribe.Subscription
@param Page page
@param List<Subscription.Status> model
@template.layout.app(page = page, title = "Subscriptions", section = "subscriptions", lead = "What this company receives from its parties.", actions = @`
    @if(page.isAdmin())<a class="button primary" href="${page.url("/subscriptions/new")}">New subscription</a>@endif
`, content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No subscriptions yet", text = "A subscription keeps a copy of a party's topic in your own tables: a full load first, then every change.", url = page.isAdmin() ? page.url("/subscriptions/new") : null, button = "Subscribe to a topic")
    @else
        @template.parts.live(url = page.path(), content = @`@template.subscriptions.table(page = page, statuses = model)`)
    @endif
`)
