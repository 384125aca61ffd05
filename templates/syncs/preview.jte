@import interco.base.Text
@import interco.intake.apply.ForecastCounts
@import java.util.Comparator
@import java.util.List
@import java.util.Objects
@import interco.sync.run.Inspection
@import interco.web.Page
@import interco.web.syncs.SyncWizard
@param Page page
@param SyncWizard.Review model
!{var draft = model.draft();}
@template.syncs.wizard(page = page, draft = draft, at = 3, carried = name -> true, content = @`
    <p class="soft">This is what would happen now@if(model.parts().size() > 1), in this order@endif. Nothing is saved yet, and nothing is written on either side. ${draft.connector().name()} may still refuse a record by its own rules.</p>
    @for(var part : model.parts())
        !{var preview = part.preview();}
        <section class="card">
            <h2>${part.name()}</h2>
            @if(part.createsTable())<p class="note">The table ${part.table().name()} is created, with ${page.local().count(part.table().fields().size(), "field")}.</p>@endif
            @if(preview == null)
                <p class="note warn">There is no preview. ${part.problem()}</p>
            @else
                <div class="figures">
                    <div><b>${page.local().number(preview.create())}</b> created</div>
                    <div><b>${page.local().number(preview.update())}</b> changed</div>
                    <div><b>${page.local().number(preview.unchanged())}</b> unchanged</div>
                    <div><b>${page.local().number(preview.hold())}</b> held</div>
                    <div><b>${page.local().number(preview.remove())}</b> removed</div>
                </div>
                @if(!preview.examples().isEmpty())
                    @template.parts.table(label = "Examples of " + part.name(), style = "stacked", heads = List.of("Record", "What", "Details"), content = @`
                        @for(var example : preview.examples().stream().sorted(Comparator.comparing(Inspection.Example::kind).reversed()).toList())
                            <tr>
                                <th scope="row" class="tight">${example.key()}</th>
                                <td class="tight">@template.parts.tag(tone = switch (example.kind()) { case CREATE -> "good"; case UPDATE -> "busy"; case HOLD -> "warn"; case WITHDRAW -> "bad"; },
                                    text = switch (example.kind()) { case CREATE -> "Created"; case UPDATE -> "Changed"; case HOLD -> "Held"; case WITHDRAW -> "Removed"; } + (example.kind() == ForecastCounts.Kind.HOLD ? "" : example.here() ? " here" : " there"))</td>
                                <td class="whole">
                                    ${example.detail()}
                                    @if(example.kind() == ForecastCounts.Kind.CREATE)
                                        <span class="soft">${Text.some(example.differences().stream().map(ForecastCounts.Difference::to).filter(value -> value != null && !value.equals(example.key())).limit(5).toList())}</span>
                                    @elseif(!example.differences().isEmpty())
                                        <ul class="changes">@for(var one : example.differences())@template.parts.change(label = one.field(), from = Objects.toString(one.from(), ""), to = Objects.toString(one.to(), ""))@endfor</ul>
                                    @endif
                                </td>
                            </tr>
                        @endfor
                    `)
                @endif
            @endif
        </section>
    @endfor
    <div class="row">
        <button class="primary" name="step" value="start">${draft.sync() == null ? "Start" : "Save the sync"}</button>
        @if(draft.sync() == null)<button name="step" value="paused">Save paused</button>@endif
        <button name="step" value="map">Back</button>
    </div>
`)
