@import java.util.List
@import interco.web.Page
@import interco.web.Show
@import interco.subscribe.Subscription
@param Page page
@param List<Subscription.Status> statuses
@template.parts.table(label = "Subscriptions", style = "stacked", heads = List.of("Topic", "From", "State", "#Waiting", "#Held", "Fetches", "Last success"), content = @`
    @for(var status : statuses)
        !{var subscription = status.subscription();}
        !{var home = page.url("/subscriptions/" + subscription.code());}
        <tr>
            <th scope="row"><a href="${home}/view">${subscription.shape().name()}</a></th>
            <td data-label="From">${status.party().name()}</td>
            <td>@template.parts.tag(tone = Show.tone(status.state()), text = Show.words(status.state()))</td>
            <td class="number" data-label="Waiting"><a href="${home}/messages">${page.local().number(subscription.backlog())}</a>@if(subscription.hasUnfetched()) <span class="soft">+ more to fetch</span>@endif</td>
            <td class="number" data-label="Held"><a href="${home}/held">${page.local().number(status.held())}</a></td>
            <td class="tight" data-label="Fetches">${Show.pull(subscription.pull())}</td>
            <td data-label="Last success">@template.parts.time(page = page, at = subscription.fetchedAt())</td>
        </tr>
    @endfor
`)
