@import interco.web.documents.FlowPages
@import interco.web.Option
@import interco.web.Page
@import interco.document.Point
@param Page page
@param FlowPages.Editor model
!{var points = Option.all(model.points(), Point::code, Point::name);}
@template.layout.app(page = page, title = model.flow() == null ? "New flow" : "Edit " + model.flow().name(), section = "flows", crumbs = @`<a href="${page.url("/flows")}">Flows</a>`, content = @`
    @if(model.points().isEmpty())
        @template.parts.empty(title = "No connection points yet", text = "A flow goes from one connection point to others.", url = page.url("/connection-points/new"), button = "Add a connection point")
    @else
        <form method="post" action="${page.path()}" class="stack">
            @template.parts.csrf(page = page)
            @template.parts.hidden(page = page, name = "tag")
            <div class="card narrow">
                @template.parts.input(page = page, name = "name", label = "Name")
                @template.parts.select(page = page, name = "from", label = "From", options = points, blank = "")
                @template.parts.choices(page = page, name = "to", label = "To", type = "checkbox", options = points)
                @template.parts.choices(page = page, name = "documents", label = "Documents", type = "checkbox", options = Option.all(model.documents(), name -> name, name -> name))
                @template.parts.tick(page = page, name = "active", label = "Active")
            </div>
            <div class="card">
                <fieldset class="stack tight-rows" id="conditions">
                    <legend>Only if (optional)</legend>
                    @for(var row : FlowPages.rows(page.form()))
                        <div class="bar">
                            @template.parts.select(page = page, name = row + ".in", label = "Look in", options = FlowPages.subjects(), blank = "No condition", bare = true)
                            @template.parts.input(page = page, name = row + ".path", label = "Path in the body", placeholder = "Such as //TotalAmount", bare = true)
                            @template.parts.input(page = page, name = row + ".is", label = "Expression", placeholder = "Such as >1000 or DE|AT", bare = true)
                            @template.parts.select(page = page, name = row + ".type", label = "Compare as", options = FlowPages.types(), blank = "Number or text", bare = true)
                        </div>
                    @endfor
                </fieldset>
                <p class="soft">A document that every flow for it turns away ends as filtered. Paths ignore namespaces and prefixes.</p>
                @template.parts.filterHelp()
            </div>
            <div class="row">
                <button class="primary" name="step" value="save">Save the flow</button>
                <button name="step" value="rows">Show more rows</button>
            </div>
        </form>
        @if(model.flow() != null)
            @template.parts.danger(page = page, url = page.url("/flows/" + model.flow().code() + "/delete"), label = "Remove this flow", confirm = "Remove " + model.flow().name(), content = @`<p>Documents that it has routed already are not affected.</p>`)
        @endif
    @endif
`)
