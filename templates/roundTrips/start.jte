@import interco.party.Party
@import interco.web.Option
@import interco.web.Page
@import interco.web.documents.RoundTripPages
@import java.util.List
@param Page page
@param List<Party> model
@template.roundTrips.frame(page = page, at = 0, content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No parties yet", text = "Link with the other company first.", url = page.url("/parties"), button = "Go to the parties")
    @else
        <form method="post" action="${page.path()}" class="card narrow">
            @template.parts.csrf(page = page)
            @template.parts.select(page = page, name = "party", label = "The other company", options = Option.all(model, Party::code, Party::name), blank = "")
            @template.parts.choices(page = page, name = "side", label = "Who orders", options = RoundTripPages.sides())
            @template.parts.input(page = page, name = "noun", label = "The order's noun", hint = "SalesOrder gives Process.SalesOrder and Acknowledge.SalesOrder.")
            <div><button class="primary" name="step" value="applications">Next</button></div>
        </form>
        <form method="post" action="${page.path()}" class="card narrow">
            @template.parts.csrf(page = page)
            @template.parts.input(page = page, name = "code", label = "Or paste the code that the other company's admin has sent you")
            <div><button name="step" value="code">Use the code</button></div>
        </form>
    @endif
`)
