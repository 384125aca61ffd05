@import java.util.List
@import interco.data.log.Change
@import interco.data.proposal.Proposal
@import interco.web.Page
@import interco.web.Show
@import interco.web.control.ProposalPages
@param Page page
@param ProposalPages.Detail model
!{var row = model.row();}
!{var proposal = row.proposal();}
!{var home = page.url("/proposals/" + proposal.id());}
@template.layout.app(page = page, title = proposal.summary(), section = "proposals", crumbs = @`<a href="${page.url("/proposals")}">Proposals</a>`, content = @`
    @if(proposal.problem() != null)<p class="note warn">${proposal.problem()}</p>@endif
    <dl class="facts card">
        <dt>State</dt>
        <dd>
            @template.parts.tag(tone = ProposalPages.tone(proposal.state()), text = Show.words(proposal.state()))
            @if(proposal.changeSet() != null)<a href="${page.url("/history/" + proposal.changeSet())}">See it in history</a>@endif
            @if(row.subjectPath() != null)<a href="${page.url(row.subjectPath())}">See what it is about</a>@endif
        </dd>
        <dt>Proposed by</dt><dd>${proposal.author()}, @template.parts.time(page = page, at = proposal.createdAt(), exact = true)</dd>
        @if(proposal.action() == null)<dt>Came by</dt><dd>${Show.via(proposal.via())}@if(proposal.note() != null): ${proposal.note()}@endif</dd>@endif
        <dt>Reason</dt><dd>@if(proposal.reason() == null)<span class="soft">None was given.</span>@else<span class="value">${proposal.reason()}</span>@endif</dd>
        @if(proposal.effective() != null)<dt>Takes effect</dt><dd>@template.parts.time(page = page, at = proposal.effective(), exact = true)</dd>@endif
        @if(proposal.isOpen() && proposal.action() == null)<dt>Who would get it</dt><dd>${model.recipients().isEmpty() ? "Nobody outside this company" : String.join(", ", model.recipients())}</dd>@endif
        @if(proposal.approver() != null)
            <dt>Decided by</dt>
            <dd>${proposal.approver()}, @template.parts.time(page = page, at = proposal.decidedAt(), exact = true)@if(proposal.approverOrigin() != null)<br><small>${proposal.approverOrigin()}</small>@endif</dd>
        @endif
        @if(proposal.comment() != null)<dt>Comment</dt><dd><span class="value">${proposal.comment()}</span></dd>@endif
    </dl>
    @if(!row.setup().isEmpty())<section class="card"><h2>Old and new</h2>@template.proposals.setup(row = row)</section>@endif
    @if(!row.lines().items().isEmpty())
        @template.parts.table(label = "Changes", style = "stacked", heads = List.of("Record", "Old and new"), content = @`
            @for(var line : row.lines().items())
                <tr>
                    <th scope="row">@if(line.change().event() == Change.Event.CREATED)${line.table().title(line.key())}@else<a href="${page.url("/tables/" + line.table().code() + "/records/" + line.change().id())}">${line.table().title(line.key())}</a>@endif</th>
                    <td class="whole">@template.proposals.line(page = page, line = line)</td>
                </tr>
            @endfor
        `)
        @template.parts.pager(page = page, next = row.lines().next(), label = "More")
    @endif
    @if(row.decidable())
        <form method="post" action="${home}" class="card narrow">
            @template.parts.csrf(page = page)
            @template.proposals.decide(page = page)
        </form>
    @elseif(proposal.state() == Proposal.State.PENDING)
        <p class="soft">${row.objection()}</p>
    @endif
    @if(model.cancellable())@template.parts.action(page = page, url = home + "/cancel", label = "Cancel the proposal")@endif
`)
