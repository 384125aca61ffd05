@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.party.Party
@import interco.web.documents.PointPages
@import interco.web.Show
@param Page page
@param PointPages.Editor model
!{var known = Option.all(model.known(), name -> name, name -> name);}
@template.layout.app(page = page, title = model.point() == null ? "New connection point" : "Edit " + model.point().name(), section = "connection-points", crumbs = @`<a href="${page.url("/connection-points")}">Connection points</a>`, content = @`
    <form method="post" action="${page.path()}" class="card narrow">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        @template.parts.input(page = page, name = "name", label = "Name")
        @if(model.point() == null)
            @template.parts.select(page = page, name = "party", label = "It is for", options = Option.all(model.parties(), Party::code, party -> "The party " + party.name()), blank = "An application",
                    hint = "A party's point sends what you let in from that party, and receives what you let out to it.")
        @endif
        @for(var side : List.of("sends", "receives"))
            @if(!known.isEmpty())@template.parts.choices(page = page, name = side, label = "It " + side, type = "checkbox", options = known)@endif
            @template.parts.input(page = page, name = side + ".more", label = (known.isEmpty() ? "Documents" : "Other documents") + " that it " + side, placeholder = side.equals("sends") ? "Such as Process.SalesOrder, Get.Item" : "Such as Acknowledge.SalesOrder, Show.Item")
        @endfor
        @template.parts.select(page = page, name = "replyWithin", label = "Its requests are overdue after", options = PointPages.waits())
        @if(model.point() == null || !model.point().isNetwork())
            @template.parts.input(page = page, name = "pushUrl", label = "Push its documents to (optional)", placeholder = "https://erp.example.com/documents", hint = "Without an address, the application collects them from its inbox.")
        @endif
        <div><button class="primary">Save the connection point</button></div>
    </form>
`)
