@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.topics.TopicEditor
@import interco.web.topics.TopicForm
@param Page page
@param TopicEditor.Editing model
@template.layout.app(page = page, title = model.topic() == null ? "New topic" : "Edit " + model.topic().name(), section = "topics", crumbs = @`<a href="${page.url("/topics")}">Topics</a>`, content = @`
    @if(model.tables().isEmpty())
        @template.parts.empty(title = "There is nothing to publish yet", text = "A topic offers tables, and this company has none.", url = page.url("/tables/new"), button = "Add a table")
    @else
        @template.parts.steps(steps = List.of("What and to whom", "Review"), at = 0)
        <form method="post" action="${model.url()}" class="with-aside" id="topic">
            <div class="stack">
                @template.parts.csrf(page = page)
                @template.parts.carried(page = page, which = name -> name.equals("tag") || name.equals("paused"))
                <div class="card">
                    @template.parts.input(page = page, name = "name", label = "Name", hint = "Subscribers see it.")
                    @template.parts.choices(page = page, name = "tables", label = "Tables", type = "checkbox", options = Option.tables(model.tables()))
                    @template.parts.choices(page = page, name = "audience", label = "Who may subscribe", options = List.of(new Option("any", "Any party", "Also those that are linked later."), Option.of("named", "Only these parties and groups")))
                    <div class="if-named">
                        @if(model.grants().isEmpty())<p class="soft">There are no parties yet.</p>
                        @else@template.parts.choices(page = page, name = "subscribers", label = "Parties and groups", type = "checkbox", options = model.grants())@endif
                    </div>
                </div>
                @for(var table : model.chosen())
                    !{var at = TopicForm.prefix(table.code());}
                    !{var fields = Option.fields(table.fields());}
                    <section class="card">
                        <h2>${table.name()}</h2>
                        @template.parts.choices(page = page, name = at + "which", label = "Fields", options = List.of(new Option("all", "All fields", "Also those that are added later."), new Option("except", "All except those that I tick", "A field that is added later is published too."), Option.of("chosen", "Only the key and the fields that I tick")))
                        <div class="if-except">@template.parts.choices(page = page, name = at + "except", label = "Fields that are left out", type = "checkbox", options = Option.fields(table.fields().stream().filter(field -> !table.isKey(field)).toList()))</div>
                        <%-- A field that has been removed stays out, in case it is made anew. --%>
                        @for(var code : page.form().all(at + "except"))@if(table.field(code).isEmpty())<input type="hidden" name="${at}except" value="${code}">@endif@endfor
                        <div class="if-chosen">@template.parts.choices(page = page, name = at + "fields", label = "Published fields", type = "checkbox", options = Option.fields(table.fields().stream().filter(field -> !table.isKey(field)).toList()))</div>
                        @template.parts.filterRows(page = page, prefix = at + "f", fields = fields, label = "Only records where")
                        <div class="switch">@template.parts.tick(page = page, name = at + "byParty", label = "Each party or group gets its own records", hint = "A party that is not named below then gets none.")</div>
                        <fieldset class="stack tight-rows if-switched">
                            <legend>Records for each party</legend>
                    <small>Rows for different fields must all hold. Of two for one field, either may, unless one is a bound such as &gt;5.</small>
                            @for(var row : TopicForm.partyRows(page.form(), table.code()))
                                <div class="bar">
                                    @template.parts.select(page = page, name = row + ".party", label = "Party or group", options = model.grants(), blank = "Choose a party", bare = true)
                                    @template.parts.select(page = page, name = row + ".field", label = "Field to filter by for the party", options = fields, blank = "All records", bare = true)
                                    @template.parts.input(page = page, name = row + ".is", label = "Expression for the party", placeholder = "Such as DE|AT", bare = true)
                                </div>
                            @endfor
                        </fieldset>
                        !{var says = TopicForm.sayRows(page.form(), table.code());}
                        <details open="${says.stream().anyMatch(row -> page.form().given(row + ".field") != null)}">
                            <summary>What subscribers may change</summary>
                            <div class="stack tight-rows">
                                <small>A subscriber chooses for itself which fields it overrides or frees, unless a field is named here. A maintainer's changes are applied unasked.</small>
                                @for(var row : says)
                                    <div class="bar">
                                        @template.parts.select(page = page, name = row + ".field", label = "Field to govern", options = Option.fields(table.fields().stream().filter(field -> !table.isKey(field)).toList()), blank = "Choose a field", bare = true)
                                        @template.parts.select(page = page, name = row + ".say", label = "What holds for it", options = TopicForm.says(model.grants()), blank = "Choose what holds", bare = true)
                                    </div>
                                @endfor
                            </div>
                        </details>
                    </section>
                @endfor
                <div class="card">
                    <div class="fields">
                        @template.parts.input(page = page, name = "brake", label = "Brake, in percent (optional)", hint = "Stops the topic before one act changes or removes more than this share of a table, until someone confirms or reverts it.")
                    </div>
                    @template.parts.advanced(open = page.form().error("serialization") != null, content = @`
                        @template.parts.select(page = page, name = "serialization", label = "Serialization", options = model.serializations())
                    `)
                </div>
                <div class="row">
                    <button class="primary" name="step" value="review">Review</button>
                    <button name="step" value="edit">${model.chosen().isEmpty() ? "Choose fields and filters" : "Show more rows and tables"}</button>
                </div>
            </div>
            <div class="card">
                <h2>Records that match</h2>
                <div id="counts" class="stack" aria-live="polite" hx-post="${page.url("/topics/count")}" hx-trigger="input from:#topic delay:300ms">@template.topics.counts(page = page, model = model.counts())</div>
                @template.parts.filterHelp()
            </div>
        </form>
    @endif
`)
