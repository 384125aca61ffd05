@import interco.intake.apply.ForecastCounts
@import java.util.Map
@import interco.web.Page
@import interco.web.subscriptions.SubscriptionWizard
@param Page page
@param SubscriptionWizard.Review model
!{var preview = model.preview();}
@template.subscriptions.wizard(page = page, draft = model.draft(), at = 3, carried = name -> true, content = @`
    @if(preview == null)
        <p class="note warn">There is no preview. ${model.problem()}</p>
    @else
        <p class="soft">This is what a full load would do now. Nothing is saved yet.</p>
        <div class="figures">
            <div><b>${page.local().number(preview.create())}</b> created</div>
            <div><b>${page.local().number(preview.update())}</b> changed</div>
            <div><b>${page.local().number(preview.unchanged())}</b> unchanged</div>
            <div><b>${page.local().number(preview.hold())}</b> held</div>
            <div><b>${page.local().number(preview.withdraw())}</b> withdrawn</div>
        </div>
        @for(var table : preview.tables())<p class="note">${table}</p>@endfor
    @endif
    <div class="row">
        <button class="primary" name="step" value="save">${model.draft().subscription() == null ? "Subscribe" : "Save the subscription"}</button>
        <button name="step" value="mapping">Back</button>
    </div>
    @if(preview != null)
        @template.subscriptions.examples(examples = preview.examples(), names = Map.of(ForecastCounts.Kind.CREATE, "Created", ForecastCounts.Kind.UPDATE, "Changed", ForecastCounts.Kind.HOLD, "Held", ForecastCounts.Kind.WITHDRAW, "Withdrawn"))
    @endif
`)
