@import interco.base.Text
@import interco.sync.state.RecordStanding
@import interco.web.syncs.SyncWords
@import java.util.List
@import interco.data.write.Edits
@import interco.web.Page
@import interco.web.tables.RecordPages
@import interco.web.Show
@import interco.web.tables.Sections
@import interco.data.table.Table
@param Page page
@param RecordPages.Model model
!{var record = model.record();}
!{var source = model.source();}
!{var home = page.url(model.path());}
@template.layout.app(page = page, title = model.erased() && record.key() == null ? "An erased record" : model.table().title(model.key()), section = "tables", crumbs = @`@template.records.crumbs(page = page, table = model.table())`, actions = @`
    @if((model.published() || !model.standings().isEmpty()) && record.key() != null)<a class="button" href="${home}/where">Where is this record?</a>@endif
    @if(page.isEditor() && model.control().askable())<a class="button" href="${home}/request">Request a change</a>@endif
        @if(page.isEditor() && record.key() != null)<a class="button" href="${page.url("/tables/" + model.table().code() + "/new-record?copy=" + record.id())}">Copy</a>@endif
    @if(page.isEditor() && model.editable())<a class="button primary" href="${home}/edit">Edit</a>@endif
`, content = @`
    @if(model.erased())
        <p class="note idle">This record has been erased, and can't be brought back.</p>
    @elseif(record.key() == null)
        <p class="note idle">This record is deleted. Reverting the change set that deleted it brings it back.</p>
    @elseif(!record.isActive())
        <p class="note warn">This record was withdrawn@if(source != null) by ${source.owner()}@endif. It is kept for what refers to it, and is active again if it returns.</p>
    @elseif(source != null)
        <p class="note">This record belongs to <a href="${page.url("/subscriptions/" + source.code() + "/view")}">${source.owner()}</a>@if(model.alias() != null), where its key is ${Table.showKey(model.alias())}@endif. Its locked fields can only be changed there.</p>
    @elseif(model.reader() != null)
        <p class="note">This record is read by <a href="${page.url("/syncs/" + model.reader().code() + "/view")}">${model.reader().owner()}</a>. The fields that it reads can only be changed in the outside system.</p>
    @elseif(record.provenance() != null)
        <p class="note idle">Its publisher has withdrawn this record, which is now this company's own. Until someone edits it, it is not published, and it rejoins if it is offered again.</p>
    @endif
    @template.records.control(page = page, control = model.control())
    @if(!model.standings().isEmpty())
        @template.parts.table(label = "Outside systems", style = "stacked", heads = List.of("Outside system", "State", "Why"), content = @`
            @for(var standing : model.standings())
                <tr>
                    <th scope="row"><a href="${page.url("/syncs/" + standing.sync().code() + (standing.state() == RecordStanding.State.HELD ? "/held" : "/view"))}">${standing.system()}: ${standing.sync().name()}</a></th>
                    <td>@template.parts.tag(tone = SyncWords.tone(Text.word(standing.state())), text = Show.words(standing.state()))</td>
                    <td class="whole">${standing.detail()}</td>
                </tr>
            @endfor
        `)
    @endif
    <div class="columns">
        @if(record.key() != null)
            <section class="card" aria-label="Values">
                !{var empty = model.lines().stream().filter(RecordPages.Line::isEmpty).toList();}
                @for(var section : Sections.of(model.table(), model.lines().stream().filter(line -> !line.isEmpty()).toList(), RecordPages.Line::field))
                    @if(!section.name().isEmpty())<h2>${section.name()}</h2>@endif
                    <dl class="facts">@for(var line : section.items())@template.records.line(page = page, model = model, line = line)@endfor</dl>
                @endfor
                @if(!empty.isEmpty())
                    <details>
                        <summary>${page.local().count(empty.size(), "empty field")}</summary>
                        <dl class="facts">@for(var line : empty)@template.records.line(page = page, model = model, line = line)@endfor</dl>
                    </details>
                @endif
            </section>
        @endif
        <div class="stack">
            @if(!model.referrers().isEmpty())@template.records.referrers(page = page, all = model.referrers())@endif
            <section class="card">
                <h2>History</h2>
                @for(var entry : model.history().items())
                    <div>
                        <h3><a href="${page.url("/history/" + entry.set().number())}">${Show.event(entry.change())}</a> by ${entry.set().author()}</h3>
                        <small>@template.parts.time(page = page, at = entry.set().at(), exact = true) · ${Show.via(entry.set().via())}@if(entry.set().approver() != null) · approved by ${entry.set().approver()}@endif@if(entry.set().reason() != null) · ${entry.set().reason()}@endif</small>
                        @template.history.differences(page = page, entry = entry)
                    </div>
                @endfor
                @template.parts.pager(page = page, next = model.history().next())
            </section>
        </div>
    </div>
    @if(page.isEditor() && model.adopted())
        @template.parts.danger(page = page, url = home + "/undo-adoption", label = "Undo the adoption", confirm = "Make it our own again", content = @`
            <p>The record gets back the values that it had before it was adopted, and the incoming one goes back to review.</p>
        `)
    @elseif(page.isEditor() && record.key() != null && model.reader() == null && (source == null || !record.isActive()))
        @template.parts.danger(page = page, url = home + "/delete", label = "Delete this record", confirm = "Delete " + Table.showKey(model.key()), content = @`
            <input type="hidden" name="tag" value="${Edits.tagOf(record)}">
            <p>It is withdrawn from every company that subscribes to it. History can bring it back.</p>
            @template.parts.intent(page = page, open = model.table().control().hasApproval())
        `)
    @endif
    @if(page.isAdmin() && (!model.erased() || record.key() != null) && (source == null || !record.isActive()))
        @template.parts.danger(page = page, url = home + "/erase", label = "Erase this record", confirm = "Erase it for good", content = @`
            <p>Its values and its key go from the table, its history, stored messages and logs, here and at the companies that now subscribe to this table.@if(!model.standings().isEmpty()) An outside system keeps its copy unless its sync deletes, and the dashboard then names it.@endif Nothing can bring it back.</p>
        `)
    @endif
`)
