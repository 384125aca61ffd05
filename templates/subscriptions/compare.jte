@import interco.intake.apply.ForecastCounts
@import java.util.Map
@import interco.web.Page
@import interco.web.subscriptions.SubscriptionPages
@param Page page
@param SubscriptionPages.Compared model
!{var result = model.comparison();}
@template.subscriptions.frame(page = page, status = model.status(), at = "", content = @`
    @if(result.missing() + result.extra() + result.different() == 0)
        <p class="note good">Both sides agree, given the filters, the mapping and your overrides.</p>
    @else
        <div class="note warn row">
            <span>The two sides differ. A resync repairs all but the held records, which need their cause mended.</span>
            @template.parts.action(page = page, url = page.url("/subscriptions/" + model.status().subscription().code() + "/resync"), label = "Resync")
        </div>
    @endif
    <div class="figures">
        <div><b>${page.local().number(result.equal())}</b> equal</div>
        <div><b>${page.local().number(result.missing())}</b> missing here</div>
        <div><b>${page.local().number(result.different())}</b> different</div>
        <div><b>${page.local().number(result.extra())}</b> only here</div>
    </div>
    @template.subscriptions.examples(examples = result.examples(), names = Map.of(ForecastCounts.Kind.CREATE, "Missing", ForecastCounts.Kind.UPDATE, "Different", ForecastCounts.Kind.HOLD, "Held", ForecastCounts.Kind.WITHDRAW, "Only here"))
`)
