@import interco.setup.RoundTrips
@import interco.web.Page
@import interco.web.documents.RoundTripPages
@param Page page
@param RoundTripPages.Ready model
@template.roundTrips.frame(page = page, at = 3, content = @`
    @for(var part : model.plan().parts())
        @if(model.tokens().containsKey(part.company().code()))
            @template.parts.secret(title = "Copy the token of " + part.application().spec().name() + " in " + part.company().name(), text = "It is good for that mailbox only, and is not shown again.", secret = model.tokens().get(part.company().code()), id = "token-" + part.company().code())
        @endif
    @endfor
    @if(model.plan().theirs() == null)
        @template.parts.secret(title = "For the admin of " + model.party().name(), text = "Unless their part is set up already, send them this code. They paste it under Flows, Set up a round trip. It is no secret.", secret = model.code(), id = "for-party")
    @endif
    <section class="card narrow">
        <h2>Try it</h2>
        @if(model.plan().theirs() == null && model.spec().side() == RoundTrips.Side.ANSWERS)
            <p>This company's part is set up. Ask ${model.party().name()} for a test order, and follow it under <a href="${page.url("/documents")}">Documents</a>.</p>
        @else
            <p>The test order has no lines and is marked as a test. It really reaches the application that answers.@if(model.plan().theirs() == null) Until ${model.party().name()} has set up its part, it fails, and can be resubmitted.@endif</p>
            <form method="post" action="${page.url("/round-trips/test")}">
                @template.parts.csrf(page = page)
                @for(var name : RoundTripPages.inputs())@template.parts.hidden(page = page, name = name)@endfor
                <button class="primary">Send a test order</button>
            </form>
        @endif
        <p class="soft">Where the two companies have different codes, let the <a href="${page.url("/flows")}">flow</a> translate them.</p>
    </section>
`)
