@import gg.jte.Content
@import interco.web.Page
@import java.util.function.Predicate
@import interco.web.subscriptions.SubscriptionWizard
@param Page page
@param SubscriptionWizard.Draft draft
@param int at
@param Predicate<String> carried
@param Content content
@template.layout.app(page = page, title = draft.title(), section = "subscriptions", crumbs = @`<a href="${page.url("/subscriptions")}">Subscriptions</a>`, content = @`
    @template.parts.steps(steps = SubscriptionWizard.STEPS, at = at)
    <form method="post" action="${draft.url()}" class="stack">
        @template.parts.csrf(page = page)
        @template.parts.carried(page = page, which = carried)
        ${content}
    </form>
`)
