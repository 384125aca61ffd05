@import interco.web.documents.DocumentPages
@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.document.Point
@import interco.web.Show
@import interco.document.Document
@import interco.base.Text
@param Page page
@param DocumentPages.Listing model
@template.layout.app(page = page, title = "Documents", section = "documents", lead = "Orders, queries and their answers, on their way through this company.", actions = @`
    @if(page.isEditor() && !model.points().isEmpty())<a class="button primary" href="${page.url("/documents/new")}">Send a test document</a>@endif
`, content = @`
    @template.documents.unrouted(page = page, piles = model.trouble().unrouted())
    @for(var state : List.of(Document.State.UNROUTED, Document.State.FAILED))
        !{var shown = model.resubmittable().get(state);}
        @if(page.isEditor() && shown.count() > 0)
            @template.parts.danger(page = page, url = page.url("/resubmissions/" + Text.word(state)), label = "Resubmit all " + Text.word(state), confirm = "Resubmit " + page.local().count(shown.count(), "document"), content = @`
                @template.documents.shown(shown = shown)
                <p><a href="${page.url("/documents?state=" + Text.word(state))}">These</a> are routed anew, but for any that was withdrawn or that a Confirm.BOD has failed. What is delivered can't be called back.</p>
            `)
        @endif
    @endfor
    @if(model.documents().items().isEmpty() && page.query().isEmpty())
        @template.parts.empty(title = "No documents yet", text = "An application posts a document to its connection point's outbox, and flows take it to others, here or at a party.", url = page.isAdmin() && model.points().isEmpty() ? page.url("/connection-points/new") : null, button = "Add a connection point")
    @else
        <form method="get" action="${page.url("/documents")}" class="bar" role="search">
            @template.parts.input(page = page, name = "id", label = "MessageID, BODID or id")
            @template.parts.select(page = page, name = "name", label = "Document", options = Option.all(model.names(), name -> name, name -> name), blank = "Any")
            @template.parts.select(page = page, name = "state", label = "State", options = DocumentPages.states(), blank = "Any")
            @template.parts.input(page = page, name = "from", label = "From", type = "date")
            @template.parts.input(page = page, name = "to", label = "To", type = "date")
            @template.parts.tick(page = page, name = "overdue", label = "Overdue")
            <button>Search</button>
        </form>
        @if(model.documents().items().isEmpty())
            @template.parts.empty(title = "No document matches", text = "An id must be given in full.", url = page.url("/documents"), button = "Show all")
        @else
            @template.parts.table(label = "Documents", style = "dense", heads = List.of("MessageID", "State", "Document", "From", "Detail", "When"), content = @`
                @for(var document : model.documents().items())
                    <tr>
                        <th scope="row"><a href="${page.url(DocumentPages.path(document.id()))}">${document.messageId()}</a></th>
                        <td>@template.parts.tag(tone = DocumentPages.tone(document.state()), text = Show.words(document.state()))@if(model.overdue().contains(document.id())) @template.parts.tag(tone = "warn", text = "Overdue")@endif</td>
                        <td>${document.name()}</td>
                        <td>${model.points().stream().filter(point -> point.id() == document.senderId()).map(Point::name).findFirst().orElse(document.sender())}</td>
                        <td class="soft">${document.detail()}</td>
                        <td>@template.parts.time(page = page, at = document.createdAt())</td>
                    </tr>
                @endfor
            `)
            @template.parts.pager(page = page, next = model.documents().next())
        @endif
    @endif
`)
