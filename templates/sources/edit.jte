@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.webhooks.SourceEditor
@import interco.web.webhooks.SourceForm
@import interco.source.format.SourceSpec
@param Page page
@param SourceEditor.Model model
@template.layout.app(page = page, title = model.source() == null ? "New source" : "Edit " + model.source().name(), section = "sources", crumbs = @`<a href="${page.url("/sources")}">Sources</a>`, content = @`
    @if(model.tables().isEmpty())
        @template.parts.empty(title = "No table to feed yet", text = "A source fills one of this company's tables.", url = page.url("/tables/new"), button = "Add a table")
    @else
        <form method="post" action="${page.path()}" class="stack">
            @template.parts.csrf(page = page)
            @template.parts.hidden(page = page, name = "tag")
            <div class="columns">
                <section class="card">
                    <h2>What it sends</h2>
                    @template.parts.input(page = page, name = "name", label = "Name")
                    @template.parts.select(page = page, name = "table", label = "Table", options = Option.tables(model.tables()), blank = "")
                    @template.parts.select(page = page, name = "format", label = "Format", options = SourceForm.formats())
                    @if(!model.deliveries().isEmpty())
                        @template.parts.select(page = page, name = "delivery", label = "Take a received delivery as the sample", options = model.deliveries(), blank = "No, I'll paste one")
                    @endif
                    @template.parts.input(page = page, name = "sample", label = "Paste a sample", type = "lines", hint = "Without one, each field takes the member that has its code. You can also map later, from a delivery that has come.")
                    <div><button name="step" value="read">Read the sample</button></div>
                </section>
                <section class="card">
                    <h2>How it proves itself</h2>
                    @template.parts.choices(page = page, name = "proof", label = "The sender uses", options = SourceForm.proofs())
                    <details open="${page.form().has("proof", "hmac") || page.form().given("auth.idHeader") != null}">
                        <summary>Headers, for another HMAC or a bearer token</summary>
                        <div class="fields">
                            @template.parts.input(page = page, name = "auth.header", label = "Header of the signature")
                            @template.parts.select(page = page, name = "auth.encoding", label = "Its encoding", options = List.of(Option.of("hex", "Hexadecimal"), Option.of("base64", "Base64")))
                            @template.parts.input(page = page, name = "auth.prefix", label = "Text before it (optional)", placeholder = "Such as sha256=")
                            @template.parts.input(page = page, name = "auth.idHeader", label = "Header of the delivery's id (optional)", hint = "A repeat of an id is ignored.")
                        </div>
                    </details>
                    @template.parts.input(page = page, name = "secret", label = "The sender's secret (optional)", type = "password", hint = model.source() == null ? "Leave it empty to have one made. Enter it last: it is not kept while you read a sample." : "Leave it empty to keep the present one.")
                    <details>
                        <summary>Limits</summary>
                        <div class="fields">
                            @template.parts.input(page = page, name = "maxBytes", label = "Largest delivery, in bytes", placeholder = "" + SourceSpec.LARGEST)
                            @template.parts.input(page = page, name = "maxPerSecond", label = "Most deliveries in a second", placeholder = "" + SourceSpec.USUAL_RATE)
                        </div>
                    </details>
                </section>
            </div>
            @if(model.mapped())
                @template.sources.mapping(page = page, model = model)
            @elseif(model.source() != null)
                @template.parts.hidden(page = page, name = "records")
                @template.parts.hidden(page = page, name = "version")
                @template.parts.hidden(page = page, name = "id")
            @endif
            @if(model.source() != null && !SourceForm.answers(model.source().spec()).isEmpty())
                <section class="card">
                    @template.parts.choices(page = page, name = "answers", label = "What it has been told about its doubts", type = "checkbox", options = SourceForm.answers(model.source().spec()), hint = "Untick one to have such records held again.")
                </section>
            @endif
            <div class="row"><button class="primary" name="step" value="save">Save the source</button></div>
        </form>
    @endif
`)
