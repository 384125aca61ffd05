@import interco.web.documents.ComposePages
@import interco.web.Option
@import interco.web.Page
@import interco.document.Point
@param Page page
@param ComposePages.Model model
@template.layout.app(page = page, title = page.form().given("inReplyTo") == null ? "Test document" : "Test reply", section = "documents", lead = "Ask where a document would go, or really send it as an application would.", crumbs = @`<a href="${page.url("/documents")}">Documents</a>`, content = @`
    @if(model.routing() != null)
        <div class="note ${model.routing().receivers().isEmpty() || !model.routing().warnings().isEmpty() ? "warn" : "good"}" role="status">
            <p>@if(model.routing().rule() == 4)Rule 4: it would be kept as unrouted. @endif${model.routing().reason()}</p>
            @for(var warning : model.routing().warnings())<p>${warning}</p>@endfor
        </div>
    @endif
    <form method="post" action="${page.path()}" class="card narrow">
        @template.parts.csrf(page = page)
        <div class="fields">
            @template.parts.select(page = page, name = "from", label = "From", options = Option.all(model.points(), Point::code, Point::name), blank = "")
            @template.parts.select(page = page, name = "documentName", label = "Document", options = Option.all(model.documents(), name -> name, name -> name), blank = "As its OAGIS body says")
            @template.parts.select(page = page, name = "toLogicalId", label = "Addressed to", options = Option.all(model.points(), Point::logicalId, Point::name), blank = "Default")
            @template.parts.input(page = page, name = "messageId", label = "MessageID")
            @template.parts.input(page = page, name = "inReplyTo", label = "In reply to (optional)", hint = "The request's MessageID.")
        </div>
        @template.parts.input(page = page, name = "body", label = "Body", type = "lines", hint = "XML, JSON or text.")
        <div class="row">
            <button name="step" value="ask">Where would this go?</button>
            <button class="primary" name="step" value="send">Send it</button>
        </div>
    </form>
`)
