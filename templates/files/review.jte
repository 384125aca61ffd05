@import interco.files.ImportReport
@import java.util.List
@import interco.web.Page
@import interco.web.files.ReviewPages
@import interco.web.files.Wording
@param Page page
@param ReviewPages.Review model
!{var report = model.report();}
!{var staged = model.staged();}
@template.files.wizard(page = page, step = 3, staged = staged, title = model.title(), lead = model.lead(), content = @`
    @if(staged.outdated())
        <p class="note warn" role="status">Nothing was imported: the table changed after your review, and the file would have done something else. This is what it would do now.</p>
    @endif
    @if(!report.doubts().isEmpty())
        @template.files.doubts(page = page, model = model)
        @if(model.asks())<h2>If the file is taken as it is</h2>@endif
    @endif
    !{var home = page.url("/imports/" + staged.id());}
    <div class="figures">
        @for(var kind : model.kinds())<div><b>${page.local().number(model.records(kind))}</b>${model.heading(kind)}</div>@endfor
        <div><b>${page.local().number(report.unchanged())}</b>${model.isComparison() ? "Equal" : "Unchanged"}</div>
        <div><b>${page.local().number(report.badRows())}</b>${model.isDone() ? "Left out for errors" : "With errors"}</div>
    </div>
    @template.files.warnings(warnings = report.warnings())
    @if(report.tables().size() > 1)
        @template.parts.table(label = "Tables", heads = List.of("Table", "#New records", "#Changed", "#Unchanged", "#Not in the file", "#With errors"), content = @`
            @for(var table : report.tables())
                <tr>
                    <th scope="row">
                        @if(model.isDone())<a href="${page.url("/tables/" + table.table() + "/records")}">${table.name()}</a>@else${table.name()}@endif
                        @if(table.newTable())@template.parts.tag(tone = "busy", text = "New")@endif
                    </th>
                    @for(long count : List.of(table.created(), table.updated(), table.unchanged(), table.deleted() + table.missing(), table.badRows()))<td class="number">${page.local().number(count)}</td>@endfor
                </tr>
            @endfor
        `)
    @endif
    @if(report.errorCount() > 0)
        <section class="card">
            <header><h2>${page.local().count(report.errorCount(), "error")}</h2><a class="button" href="${home}/errors">Download the errors</a></header>
            @template.parts.table(label = "Errors", style = "stacked", heads = List.of("#Row", "Column", "Problem"), content = @`
                @for(var error : model.errors())
                    <tr><td class="number" data-label="Row">${error.row()}</td><td>${error.column()}</td><td class="whole">${Wording.problem(error)}</td></tr>
                @endfor
            `)
            @if(report.errorCount() > model.errors().size())<p class="soft">These are the first ${model.errors().size()}. The download has them all.</p>@endif
        </section>
    @endif
    @for(var kind : model.kinds())
        @if(model.records(kind) > 0 && kind == ImportReport.Difference.Kind.ONLY_IN_FILE)
            @template.files.samples(page = page, model = model)
        @elseif(model.records(kind) > 0)
            @template.files.differences(page = page, model = model, kind = kind)
        @endif
    @endfor
    <form class="stack" method="post" action="${home}">
        @template.parts.csrf(page = page)
        <input type="hidden" name="revision" value="${staged.revision()}">
        @if(model.canConfirm())@template.parts.intent(page = page)@endif
        <div class="row">
            @if(model.canConfirm() && report.errorCount() > 0)
                <button name="skipBadRows" value="true">Import only the good rows</button>
            @elseif(model.canConfirm())
                <button class="primary">${report.deleted() > 0 ? "Import, and delete " + page.local().count(report.deleted(), "record") : "Import"}</button>
            @elseif(report.proposal() != null)
                <a class="button primary" href="${page.url("/proposals/" + report.proposal())}">Open the proposal</a>
            @elseif(model.isDone() && report.tables().size() == 1)
                <a class="button primary" href="${page.url("/tables/" + report.tables().get(0).table() + "/records")}">Open the table</a>
            @endif
            @if(staged.isOpen())<a class="button" href="${home}/columns">Back</a>@endif
            @if(report.differenceCount() > 0)<a class="button" href="${home}/differences">Download the ${model.isComparison() ? "differences" : "changes"}</a>@endif
            @if(!model.canConfirm() || report.errorCount() > 0)<a class="button" href="${page.url("/imports/new")}">Upload another file</a>@endif
        </div>
    </form>
`)
