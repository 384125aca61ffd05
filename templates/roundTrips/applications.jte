@import interco.web.Page
@import interco.web.documents.RoundTripPages
@import java.util.List
@param Page page
@param RoundTripPages.Applications model
!{var orders = page.form().has("side", "orders");}
@template.roundTrips.frame(page = page, at = 1, content = @`
    <form method="post" action="${page.path()}" class="card narrow">
        @template.parts.csrf(page = page)
        @for(var name : List.of("party", "side", "noun"))@template.parts.hidden(page = page, name = name)@endfor
        @template.parts.input(page = page, name = "application", label = "The application that " + (orders ? "orders" : "answers") + " in " + page.company().name(),
            hint = model.ours().isEmpty() ? "A name such as Purchasing or Sales. It gets a connection point." : "A new name, or one that has a connection point: " + String.join(", ", model.ours()) + ".")
        @if(model.other() != null)
            @template.parts.input(page = page, name = "theirApplication", label = "The application that " + (orders ? "answers" : "orders") + " in " + model.other().name(),
                hint = (model.theirs().isEmpty() ? "" : "A new name, or " + String.join(", ", model.theirs()) + ". ") + "You administer that company too. Leave this empty to have someone else set it up.")
        @else
            <p>The part of ${model.party().name()} is prepared for its admin.</p>
        @endif
        <div><button class="primary" name="step" value="check">Next</button></div>
    </form>
`)
