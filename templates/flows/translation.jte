@import interco.web.Page
@import interco.web.documents.TranslationPages
@import java.util.List
@param Page page
@param TranslationPages.Model model
!{var flow = model.flow();}
@template.layout.app(page = page, title = "Translation of " + flow.name(), section = "flows", lead = "The codes at these paths are replaced on the way. A document with a code that has no translation is held until it has one.", crumbs = @`<a href="${page.url("/flows")}">Flows</a> <a href="${page.url("/flows/" + flow.code() + "/edit")}">${flow.name()}</a>`, content = @`
    <form method="post" action="${page.path()}" class="stack">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        <div class="card">
            @for(var row : TranslationPages.rows(page.form()))
                <div class="path-row">
                    <div class="whole-row">@template.parts.input(page = page, name = row + ".path", label = "Path", placeholder = "Click a value below, or type a path such as //Line/ItemID")</div>
                    @template.parts.select(page = page, name = row + ".from", label = "Look the code up in", options = model.lookups(), blank = "")
                    @template.parts.select(page = page, name = row + ".to", label = "Replace it by", options = model.fields(), blank = model.pairs().isEmpty() ? "" : "The other key")
                    @template.parts.select(page = page, name = row + ".kind", label = "The body is", options = TranslationPages.kinds())
                </div>
            @endfor
            <p class="soft">To take a row out, empty its path.</p>
            @if(!flow.replies().isEmpty())
                @template.parts.tick(page = page, name = "back", label = "Translate the answers back", hint = "A flow then takes every " + String.join(" and ", flow.replies()) + " from each receiver to this flow's sender, whatever it is addressed to.")
            @endif
            <div class="row">
                <button name="step" value="show">Show the result</button>
                <button class="primary" name="step" value="save">Save the translation</button>
            </div>
        </div>
        <div class="columns">
            <div class="stack">
                @template.documents.sample(page = page, sample = model.sample(), purpose = "Click a code to translate all that stand in its place.")
                <section class="card">
                    <h2>Or take a ready path</h2>
                    @template.parts.select(page = page, name = "ready", label = "Ready path", options = TranslationPages.readyPaths(), blank = "", bare = true)
                    <div><button name="step" value="ready">Add this path</button></div>
                </section>
            </div>
            <section class="card" id="result">
                <h2>Result</h2>
                @if(model.result() == null)
                    <p class="soft">With a document and a complete row, this shows what the receiver would get.</p>
                @else
                    @if(model.result().obstacle() != null)<p class="note warn">It would be held. ${model.result().obstacle()}</p>
                    @elseif(model.result().codes().isEmpty())<p class="note warn">The paths find no code in this document.</p>@endif
                    @if(!model.result().codes().isEmpty())
                        @template.parts.table(label = "Codes", style = "dense", heads = List.of("Before", "After"), content = @`
                            @for(var code : model.result().codes().stream().limit(50).toList())
                                <tr><th scope="row">${code.before()}</th><td class="${code.isClear() ? null : "error"}">${code.after().isEmpty() ? "No translation" : String.join(" or ", code.after())}</td></tr>
                            @endfor
                        `)
                    @endif
                    @if(model.text() != null)<pre>${model.text()}</pre>@endif
                @endif
            </section>
        </div>
    </form>
`)
