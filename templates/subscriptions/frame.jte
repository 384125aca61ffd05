@import gg.jte.Content
@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.subscribe.Subscription
@param Page page
@param Subscription.Status status
@param String at
@param Content content
!{var subscription = status.subscription();}
!{var home = page.url("/subscriptions/" + subscription.code());}
@template.layout.app(page = page, title = subscription.shape().name() + " from " + status.party().name(), section = "subscriptions", crumbs = @`<a href="${page.url("/subscriptions")}">Subscriptions</a>`, actions = @`
    @if(page.isEditor() && !subscription.isPaused())@template.parts.action(page = page, url = home + "/pull", label = "Fetch now")@endif
    @if(page.isEditor())@template.parts.action(page = page, url = home + "/compare", label = "Compare")@endif
    @if(page.isAdmin())
        @template.parts.action(page = page, url = home + (subscription.isPaused() ? "/resume" : "/pause"), label = subscription.isPaused() ? "Resume" : "Pause")
        <a class="button primary" href="${home}/edit">Edit</a>
    @endif
`, content = @`
    @template.parts.tabs(at = at, tabs = List.of(Option.of(home + "/view", "Overview"), Option.of(home + "/held", "Held records"), Option.of(home + "/messages", "Messages")))
    ${content}
`)
