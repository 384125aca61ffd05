@import java.util.List
@import interco.agreement.check.Result
@import interco.agreement.compare.Finding
@import interco.web.Page
@import interco.web.Show
@import interco.web.agreement.CellView
@param Page page
@param CellView model
!{var cell = model.cell();}
!{var home = page.url("/agreement/" + cell.path());}
@template.layout.app(page = page, title = cell.title(), lead = "From the topic " + cell.topicName() + ".", section = "agreement", crumbs = @`<a href="${page.url("/agreement")}">Agreement</a>`, actions = @`
    @if(page.isEditor())
        @if(cell.state() != Result.State.AGREES || model.steps().contains(Finding.Step.REMIND))
            @template.parts.action(page = page, url = home + "/remind", label = "Remind their stewards")
        @endif
        @template.parts.action(page = page, url = page.url("/agreement/check"), label = "Check again")
    @endif
`, content = @`
    @template.agreement.facts(page = page, view = model)
    @if(page.isEditor() && model.steps().contains(Finding.Step.RESYNC))
        <div class="note row">
            <span>A resync sends ${cell.partyName()} all of ${cell.topicName()} again. It mends the missing and the different, and withdraws the extra. Their overrides and their own records stay.</span>
            @template.parts.action(page = page, url = home + "/resync", label = "Resync", style = "primary")
        </div>
    @endif
    @if(!model.records().items().isEmpty())
        @template.parts.table(label = "Records", style = "stacked", heads = List.of("Key", "There", "Why", "Next step"), content = @`
            @for(var finding : model.records().items())
                <tr>
                    <th scope="row">@if(finding.key().isEmpty())${finding.shownKey()}@else<a href="${page.url("/tables/" + cell.table() + "/records?q=" + Page.encode(String.join(" ", finding.key())))}">${finding.shownKey()}</a>@endif</th>
                    <td>${Show.words(finding.standing())}</td>
                    <td class="whole">${finding.why()}</td>
                    <td data-label="Next step">${CellView.words(finding.step())}</td>
                </tr>
            @endfor
        `)
        @template.parts.pager(page = page, next = model.records().next(), label = "More")
    @endif
`)
