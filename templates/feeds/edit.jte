@import interco.feed.Noun
@import interco.web.Page
@import interco.web.documents.FeedPages
@import interco.web.documents.PointPages
@import java.util.List
@param Page page
@param FeedPages.Model model
@template.layout.app(page = page, title = page.form().get("document") + " into " + model.table().name(), section = "connection-points", lead = "A field that a document leaves out keeps its value. Delete, or the status Deleted, deletes the record.", crumbs = @`<a href="${page.url("/connection-points")}">Connection points</a> <a href="${page.url(PointPages.path(model.point().code()))}">${model.point().name()}</a>`, content = @`
    <form method="post" action="${page.path()}" class="stack">
        <div class="card">
            @template.feeds.paths(page = page, table = model.table(), pathLabel = "Path from the record")
            @template.parts.input(page = page, name = "entity", label = "Only the accounting entity (optional)", hint = "Such as 300_001. Without it, a record of a second entity with the same key is held.")
            @template.parts.advanced(open = page.form().given("records") != null || page.form().given("version") != null, content = @`
                @template.parts.input(page = page, name = "records", label = "Path to each record", hint = "Without it, they are the nouns in the DataArea.")
                @template.parts.input(page = page, name = "version", label = "Path to a record's version", hint = "Without it, the variationID of its ID. A lower one than before is passed over.")
            `)
            <div class="row">
                <button name="step" value="show">Show the result</button>
                <button class="primary" name="step" value="save">Save the feed</button>
            </div>
        </div>
        <div class="columns">
            @template.documents.sample(page = page, sample = model.sample(), purpose = "Click a value to add its path above.")
            <section class="card" id="result">
                <h2>Result</h2>
                @if(model.flaw() != null)
                    <p class="note warn">It would fail. ${model.flaw()}</p>
                @elseif(model.nouns() == null)
                    <p class="soft">With a document and complete rows, this shows the first records that would be read.</p>
                @else
                    @for(var noun : model.nouns())
                        @if(noun.problem() != null)<p class="note warn">This one would be held: ${noun.problem()}.</p>@endif
                        <dl class="facts">
                            <dt>Action</dt><dd>${noun.deletes() ? "Delete" : noun.effect() == Noun.Effect.NONE ? "None: only a part of it is deleted" : "Create or change"}</dd>
                            @for(var field : model.table().fields())
                                @if(noun.values().containsKey(field.code()))
                                    !{var problem = field.read(noun.values().get(field.code())).problem();}
                                    <dt>${field.label()}</dt><dd>${noun.values().get(field.code())}@if(problem != null) <span class="error">${problem}.</span>@endif</dd>
                                @elseif(model.table().isKey(field))
                                    <dt>${field.label()}</dt><dd class="error">Its path finds nothing.</dd>
                                @endif
                            @endfor
                            @if(noun.entity() != null)<dt>Accounting entity</dt><dd>${noun.entity()}</dd>@endif
                            @if(noun.version() != null)<dt>Version</dt><dd>${noun.version()}</dd>@endif
                        </dl>
                    @else
                        <p class="soft">It has no record at that path.</p>
                    @endfor
                @endif
            </section>
        </div>
    </form>
    @if(model.feed() != null)
        @template.parts.danger(page = page, url = page.url("/feeds/" + model.feed().id() + "/delete"), label = "Remove this feed", confirm = "Remove the feed", content = @`<p>Its records stay. It forgets the versions that it has read.</p>`)
    @endif
`)
