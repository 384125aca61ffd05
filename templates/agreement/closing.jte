@import java.util.List
@import interco.web.Page
@import interco.web.Show
@import interco.web.agreement.CellView
@import interco.web.agreement.ClosingPages
@param Page page
@param ClosingPages.Whole model
!{var closing = model.closing();}
!{var home = page.url("/closings/" + closing.code());}
!{var open = page.isEditor() && !closing.isSignedOff();}
@template.layout.app(page = page, title = closing.name(), section = "closings", crumbs = @`<a href="${page.url("/closings")}">Closings</a>`, actions = @`
    <a class="button" href="${home}/download">Download the workbook</a>
`, content = @`
    <dl class="facts card">
        <dt>Frozen</dt><dd>@template.parts.time(page = page, at = closing.frozenAt(), exact = true), by ${closing.author()}</dd>
        <dt>Period</dt><dd>From ${closing.since() == null ? "the beginning" : page.local().time(closing.since())} until ${page.local().time(closing.until())}</dd>
        @if(!closing.outside().isEmpty())<dt>Linked, and not subscribing</dt><dd>${String.join(", ", closing.outside())}</dd>@endif
        @if(closing.prunedAt() != null)<dt>Changes no longer kept</dt><dd>Up to @template.parts.time(page = page, at = closing.prunedAt(), exact = true)</dd>@endif
        <dt>Sign-off</dt>
        <dd>
            @if(closing.isSignedOff())
                @template.parts.tag(tone = "good", text = "Signed off") @template.parts.time(page = page, at = closing.signedAt(), exact = true), by ${closing.signer()}
                @if(closing.comment() != null)<p class="value">${closing.comment()}</p>@endif
            @else
                @template.parts.tag(tone = "warn", text = "Awaits sign-off")@if(model.own()) You made it, so another editor or admin must sign it off.@endif
            @endif
        </dd>
    </dl>
    @template.agreement.matrix(page = page, matrix = model.matrix(), home = home, frozen = true)
    @if(!model.exceptions().isEmpty())
        <h2>Exceptions</h2>
        @template.parts.table(label = "Exceptions", style = "stacked", heads = List.of("Where", "What", "Explanation"), content = @`
            @for(var part : model.exceptions())
                !{var explanation = model.explanations().of(part);}
                <tr>
                    <th scope="row"><a href="${home}/${part.cell().path()}">${part.cell().title()}</a></th>
                    <td class="whole">@template.parts.tag(tone = CellView.tone(part.cell().state()), text = Show.words(part.cell().state())) ${part.cell().result().reason()}</td>
                    <td class="whole">
                        @if(explanation != null)@template.agreement.explanation(page = page, explanation = explanation)
                        @elseif(open)<a href="${home}/${part.cell().path()}">Explain<span class="unseen"> ${part.cell().title()}</span></a>
                        @else<span class="soft">Not explained</span>@endif
                    </td>
                </tr>
            @endfor
        `)
    @endif
    @if(open && !model.own())
        <form method="post" action="${home}/sign-off" class="card narrow">
            <h2>Sign off</h2>
            @template.parts.csrf(page = page)
            <input type="hidden" name="tag" value="${model.tag()}">
            <p>@if(model.unexplained() > 0)${page.local().count(model.unexplained(), "exception")} ${model.unexplained() == 1 ? "has" : "have"} no explanation. @endif Afterwards the closing can be neither changed nor deleted.</p>
            @template.parts.input(page = page, name = "comment", label = "Comment (optional)", type = "lines")
            <div><button class="primary">Sign off</button></div>
        </form>
    @endif
    @if(open && model.latest())
        @template.parts.danger(page = page, url = home + "/delete", label = "Delete this closing", confirm = "Delete " + closing.name(), content = @`
            <input type="hidden" name="tag" value="${model.tag()}">
            <p>Its result and its explanations go for good. Do this to check again, once the differences are mended.</p>
        `)
    @endif
`)
