@import java.util.List
@import interco.base.Text
@import interco.data.proposal.Proposal
@import interco.web.Page
@import interco.web.Show
@import interco.web.control.ProposalPages
@param Page page
@param ProposalPages.Listing model
!{var rows = model.rows().items();}
@template.layout.app(page = page, title = "Proposals", section = "proposals", lead = "Changes that wait for a second person, or for their date. Until then nothing of them leaves the company.", content = @`
    @template.parts.tabs(tabs = model.tabs(), at = Show.words(model.state()))
    @if(rows.isEmpty())
        @template.parts.empty(title = "No proposal is " + Text.word(model.state()), text = "An admin turns approval on under a table's Quality, Rules and approval. Any change can be given a later date.")
    @else
        <form method="post" action="${page.url("/proposals")}" class="stack" id="ids">
            @template.parts.csrf(page = page)
            @template.parts.table(label = "Proposals", style = "stacked", heads = List.of("Proposal", "Old and new", "By", "When"), content = @`
                @for(var row : rows)
                    !{var proposal = row.proposal();}
                    <tr>
                        <th scope="row">
                            <div class="choice">
                                @if(row.decidable())<input type="checkbox" name="ids" value="${proposal.id().toString()}" checked="${page.form().has("ids", proposal.id().toString())}" aria-label="Choose ${proposal.summary()}">@endif
                                <a href="${page.url("/proposals/" + proposal.id())}">${proposal.summary()}</a>
                            </div>
                        </th>
                        <td class="whole">
                            @for(var line : row.lines().items())<div>${line.table().title(line.key())} @template.proposals.line(page = page, line = line)</div>@endfor
                            @if(row.lines().next() != null)<small>There is more in the proposal.</small>@endif
                            @template.proposals.setup(row = row)
                            @if(proposal.problem() != null)<small>${proposal.problem()}</small>@endif
                        </td>
                        <td class="whole">${proposal.author()}@if(proposal.reason() != null)<br><small>${proposal.reason()}</small>@endif</td>
                        <td>@template.parts.time(page = page, at = proposal.createdAt())@if(proposal.effective() != null)<br><small>For ${page.local().time(proposal.effective())}</small>@endif</td>
                    </tr>
                @endfor
            `)
            @if(rows.stream().anyMatch(ProposalPages.Row::decidable))
                <div class="card narrow">@template.proposals.decide(page = page, which = " the ticked")</div>
            @endif
        </form>
    @endif
    @template.parts.pager(page = page, next = model.rows().next())
`)
