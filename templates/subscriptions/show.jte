@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.intake.mapping.Policy
@import interco.web.Show
@import interco.subscribe.Subscription
@import interco.web.subscriptions.SubscriptionPages
@param Page page
@param SubscriptionPages.Detail model
!{var status = model.status();}
!{var subscription = status.subscription();}
!{var home = page.url("/subscriptions/" + subscription.code());}
@template.subscriptions.frame(page = page, status = status, at = "Overview", content = @`
    @template.parts.live(url = home + "/view", content = @`
        <p class="note ${Show.tone(status.state())}" id="state">
            <b>${Show.words(status.state())}.</b>
            @if(status.state() == Subscription.State.PAUSED)Nothing is fetched or processed until it is resumed.
            @elseif(status.problem() != null)${status.problem()} @if(status.state() == Subscription.State.REFUSED)The records here stay as they are. Ask ${status.party().name()} for access, or end the subscription.@else It is tried again by itself.@endif
            @elseif(status.held() > 0)<a href="${home}/held">${page.local().count(status.held(), "record")}</a> could not be applied. The rest have gone through.
            @elseif(status.state() == Subscription.State.UP_TO_DATE)Everything that ${status.party().name()} has sent is here.
            @elseif(subscription.hasUnfetched() && !subscription.pull().notified())There is more to fetch. It comes with the next fetch.
            @elseif(subscription.loading())A full load is under way, or is waiting for the publisher.
            @else New messages are being fetched and processed.@endif
        </p>
        @if(!subscription.notes().isEmpty())
            <div class="note warn stack">
                <h2>The publisher has changed its tables</h2>
                <ul>@for(var note : subscription.notes())<li>${note}</li>@endfor</ul>
                @if(page.isEditor())@template.parts.action(page = page, url = home + "/dismiss", label = "Clear these notes")@endif
            </div>
        @endif
        <div class="figures">
            <a href="${home}/messages"><b>${page.local().number(subscription.received())}</b> last message received</a>
            <a href="${home}/messages"><b>${page.local().number(subscription.processed())}</b> last message applied</a>
            <a href="${home}/held"><b>${page.local().number(status.held())}</b> held ${status.held() == 1 ? "record" : "records"}</a>
            <div><b>@template.parts.time(page = page, at = subscription.fetchedAt())</b> last success</div>
        </div>
    `)
    <h2>What it takes</h2>
    @template.parts.table(label = "Mapped tables", heads = List.of("Their table", "Our table", "Fields", "Records"), content = @`
        @for(var part : model.parts())
            <tr>
                <th scope="row">${part.source()}</th>
                <td>@if(part.target() == null)<span class="soft">Not taken</span>@else<a href="${page.url("/tables/" + part.target().code() + "/records")}">${part.target().name()}</a>@endif</td>
                <td>${part.fields()}</td>
                <td>${part.filter()}</td>
            </tr>
        @endfor
    `)
    <div class="card narrow">
        <dl class="facts">
            <dt>Fetches</dt><dd>${Show.pull(subscription.pull())}</dd>
            <dt>A match with our record</dt><dd>${subscription.spec().onMatch() == Policy.OnMatch.HOLD ? "Is held for review" : "Is adopted"}</dd>
            <dt>A withdrawn record</dt><dd>${switch (subscription.spec().onWithdraw()) { case RETIRE -> "Is retired"; case DELETE -> "Is deleted"; case KEEP -> "Becomes our own"; }}</dd>
        </dl>
        <div class="row">
            <a class="button" href="${home}/keys">Download their keys against ours</a>
            @if(page.isEditor())@template.parts.action(page = page, url = home + "/resync", label = "Resync with a full load")@endif
        </div>
    </div>
    @if(page.isAdmin())
        @template.parts.danger(page = page, url = home + "/end", label = "End this subscription", confirm = "End the subscription", content = @`
            @template.parts.choices(page = page, name = "records", label = "What becomes of its records?", hint = "Adopted records become your own again whichever you choose.", options = List.of(
                Option.of(Policy.OnWithdraw.KEEP, "Keep them", "They become this company's own."),
                Option.of(Policy.OnWithdraw.RETIRE, "Retire them", "They leave the lists, and stay for what refers to them."),
                Option.of(Policy.OnWithdraw.DELETE, "Delete them", "Those that something refers to are retired.")))
        `)
    @endif
`)
