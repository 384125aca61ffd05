@import java.util.List
@import interco.web.Page
@import interco.web.parties.PartyPages
@import interco.web.subscriptions.SubscriptionWizard
@param Page page
@param List<SubscriptionWizard.Offering> model
@template.layout.app(page = page, title = "New subscription", section = "subscriptions", crumbs = @`<a href="${page.url("/subscriptions")}">Subscriptions</a>`, content = @`
    @template.parts.steps(steps = SubscriptionWizard.STEPS, at = 0)
    @if(model.isEmpty())
        @template.parts.empty(title = "Link a party first", text = "You subscribe to the topics of a company that you are linked with.", url = page.url("/parties/new"), button = "Link a party")
    @endif
    <div class="columns">
        @for(var publisher : model)
            <section class="card">
                <h2>${publisher.party().name()}</h2>
                @if(publisher.topics() != null)@template.parties.offered(page = page, party = publisher.party(), topics = publisher.topics())
                @elseif(publisher.problem() != null)<p class="note bad">${publisher.problem()}</p>
                @else<a href="${page.url(PartyPages.path(publisher.party().code()))}">See the topics of ${publisher.party().name()}</a>@endif
            </section>
        @endfor
    </div>
`)
