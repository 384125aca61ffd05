@import interco.web.Page
@import interco.web.documents.RoundTripPages
@import java.util.List
@param Page page
@param RoundTripPages.Review model
@template.roundTrips.frame(page = page, at = 2, content = @`
    <div class="columns">
        @for(var part : model.plan().parts())
            <section class="card">
                <h2>In ${part.company().name()}</h2>
                <ul>
                    @for(var point : List.of(part.application(), part.network()))
                        <li>${point.before() == null ? "A new" : "The"} connection point <b>${point.spec().name()}</b> ${point.spec().party() == null ? "sends" : "lets in"} ${String.join(", ", point.spec().sends())}, and ${point.spec().party() == null ? "receives" : "lets out"} ${String.join(", ", point.spec().receives())}.</li>
                    @endfor
                    <li>A flow takes every ${model.spec().order()} from <b>${part.from().spec().name()}</b> to <b>${part.to().spec().name()}</b>. The answer finds its way back without one.</li>
                </ul>
            </section>
        @endfor
    </div>
    <form method="post" action="${page.path()}">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        @for(var name : RoundTripPages.inputs())@template.parts.hidden(page = page, name = name)@endfor
        <button class="primary" name="step" value="set-up">Set it up</button>
    </form>
`)
