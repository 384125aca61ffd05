@import interco.data.record.Source
@import interco.web.Page
@import interco.web.tables.RecordPages
@param Page page
@param RecordPages.Model model
@param RecordPages.Line line
!{var home = page.url(model.path());}
<dt>${line.field().label()}</dt>
<dd>
    @if(line.targetPath() != null)<a href="${page.url(line.targetPath())}">${line.value()}</a> <span class="soft">${line.targetCaption()}</span>
    @else<span class="value">${page.local().value(line.field(), line.value())}</span>@endif
    @if(line.pinned())
        @template.parts.tag(tone = "warn", text = "Overridden")
        <small>The publisher's value: <span class="value">${line.offered() == null ? "empty" : page.local().value(line.field(), line.offered())}</span></small>
        @if(page.isEditor() && model.record().isActive())@template.parts.action(page = page, url = home + "/overrides/" + line.field().code() + "/drop", label = "Use the publisher's value", about = "for " + line.field().label(), style = "quiet")@endif
    @elseif((model.source() != null || model.reader() != null) && line.rule() != Source.LocalEdits.LOCKED)
        @template.parts.tag(tone = "idle", text = line.rule() == Source.LocalEdits.OVERRIDE ? "Can be overridden" : "Local")
    @endif
</dd>
