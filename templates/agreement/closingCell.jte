@import java.util.List
@import interco.web.Page
@import interco.web.Show
@import interco.web.agreement.ClosingPages
@param Page page
@param ClosingPages.OneCell model
!{var closing = model.closing();}
!{var cell = model.part().cell();}
!{var open = page.isEditor() && !closing.isSignedOff();}
!{var whole = model.explanations().of(model.part());}
@template.layout.app(page = page, title = cell.title(), lead = "From the topic " + cell.topicName() + ", as the closing has frozen it.", section = "closings", crumbs = @`<a href="${page.url("/closings")}">Closings</a> <a href="${page.url("/closings/" + closing.code())}">${closing.name()}</a>`, content = @`
    @template.agreement.facts(page = page, view = model.view(), frozen = true)
    @if(open)
        <form method="post" class="card narrow">
            @template.parts.csrf(page = page)
            @template.parts.input(page = page, name = "text", label = "Explanation", type = "lines", hint = "Of this table at " + cell.partyName() + " as a whole.")
            <div><button class="primary">Save the explanation</button></div>
        </form>
    @elseif(whole != null)
        <section class="card narrow"><h2>Explanation</h2><p>@template.agreement.explanation(page = page, explanation = whole)</p></section>
    @endif
    @if(!model.view().records().items().isEmpty())
        @template.parts.table(label = "Records", style = "stacked", heads = List.of("Key", "There", "Why", "Explanation"), content = @`
            @for(var finding : model.view().records().items())
                !{var own = model.explanations().of(model.part(), finding.id());}
                <tr>
                    <th scope="row">${finding.shownKey()}</th>
                    <td>${Show.words(finding.standing())}</td>
                    <td class="whole">${finding.why()}</td>
                    <td class="whole">
                        @if(own != null)@template.agreement.explanation(page = page, explanation = own)@endif
                        @if(open)
                            <details>
                                <summary>${own == null ? "Explain" : "Change"}<span class="unseen"> ${finding.shownKey()}</span></summary>
                                <form method="post" class="stack tight-rows">
                                    @template.parts.csrf(page = page)
                                    <input type="hidden" name="record" value="${finding.id().toString()}">
                                    <textarea name="text" rows="2" aria-label="Explanation of ${finding.shownKey()}">${own == null ? "" : own.text()}</textarea>
                                    <div><button>Save<span class="unseen"> for ${finding.shownKey()}</span></button></div>
                                </form>
                            </details>
                        @endif
                    </td>
                </tr>
            @endfor
        `)
        @template.parts.pager(page = page, next = model.view().records().next(), label = "More")
    @endif
`)
