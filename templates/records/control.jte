@import interco.data.proposal.Proposal
@import interco.web.Page
@import interco.web.tables.RecordControl
@param Page page
@param RecordControl control
@for(var offence : control.offences())<p class="note warn">${offence.detail()}</p>@endfor
@if(!control.pending().isEmpty() || !control.requests().isEmpty())
    <section class="card">
        <h2>Pending</h2>
        @for(var pending : control.pending())
            !{var proposal = pending.proposal();}
            <div>
                <h3><a href="${page.url("/proposals/" + proposal.id())}">${proposal.state() == Proposal.State.PENDING ? "Waits for approval" : "Scheduled"}</a>, by ${proposal.author()}</h3>
                @if(proposal.effective() != null)<small>Takes effect on ${page.local().time(proposal.effective())}</small>@endif
                @template.proposals.line(page = page, line = pending.line())
            </div>
        @endfor
        @for(var request : control.requests())
            <div>
                <h3><a href="${page.url("/requests/" + request.id())}">Requested of ${request.owner()}</a>, by ${request.author()}</h3>
                @template.requests.differences(request = request)
            </div>
        @endfor
    </section>
@endif
