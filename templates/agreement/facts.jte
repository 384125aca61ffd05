@import interco.base.Text
@import interco.broker.AgreementCalls
@import interco.web.Page
@import interco.web.Show
@import interco.web.agreement.CellView
@param Page page
@param CellView view
@param boolean frozen = false
!{var cell = view.cell();}
!{var result = cell.result();}
<dl class="facts card">
    <dt>State</dt><dd>@template.parts.tag(tone = CellView.tone(cell.state()), text = Show.words(cell.state())) ${result.reason()}</dd>
    <dt>Checked</dt><dd>@template.parts.time(page = page, at = result.checkedAt(), exact = frozen)</dd>
    @if(cell.differsSince() != null)<dt>Has differed since</dt><dd>@template.parts.time(page = page, at = cell.differsSince(), exact = true)</dd>@endif
    @if(result.status() != null)
        @if(result.status().pace() == AgreementCalls.Pace.PAUSED || result.status().pace() == AgreementCalls.Pace.STOPPED || result.status().pace() == AgreementCalls.Pace.MANUAL)
            <dt>Their subscription</dt><dd>${result.status().pace() == AgreementCalls.Pace.MANUAL ? "Takes changes only by hand" : Show.words(result.status().pace())}</dd>
        @endif
        <dt>Their ERP</dt>
        <dd>
            @if(result.erp() == null)No sync writes this table.
            @elseif(result.erp().checkedAt() == null)Never compared. Their stewards can do that under Syncs, also on a schedule.
            @else
                ${page.local().number(result.erp().missing())} missing, ${page.local().number(result.erp().extra())} extra, ${page.local().number(result.erp().different())} different and ${page.local().number(result.erp().held())} held.
                Compared @template.parts.time(page = page, at = result.erp().checkedAt(), exact = frozen).
            @endif
        </dd>
        @if(result.onward() != null)
            <dt>Their own subscribers</dt>
            <dd>${result.onward().agrees()} agree, ${result.onward().differs()} differ and ${result.onward().unknown()} unknown.@if(result.onward().checkedAt() != null) They checked those @template.parts.time(page = page, at = result.onward().checkedAt(), exact = frozen).@endif</dd>
        @endif
        <dt>Their own records</dt><dd>${page.local().number(result.local())}</dd>
    @endif
    @if(!frozen && cell.remindedAt() != null)<dt>Last reminded</dt><dd>@template.parts.time(page = page, at = cell.remindedAt())</dd>@endif
</dl>
@if(result.problem() == null)
    <div class="figures">
        <div><b>${page.local().number(result.counts().equal())}</b> equal</div>
        @for(var kind : AgreementCalls.Standing.values())
            @if(result.counts().of(kind) == 0)
                <div><b>0</b> ${Text.word(kind)}</div>
            @else
                <a href="${page.with("after", "", "kind", kind == view.kind() ? "" : Text.word(kind))}" aria-current="${kind == view.kind() ? "true" : null}"><b>${page.local().number(result.counts().of(kind))}</b> ${Text.word(kind)}</a>
            @endif
        @endfor
    </div>
@endif
@if(!view.listsAll())<p class="soft">Of each kind, 1,000 records are listed.</p>@endif
