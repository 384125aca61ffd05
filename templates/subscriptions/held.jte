@import interco.web.subscriptions.HeldPages
@import java.util.List
@import interco.web.Page
@import interco.data.Table
@import interco.base.Text
@param Page page
@param HeldPages.Model model
!{var home = page.url("/subscriptions/" + model.status().subscription().code());}
!{var cause = model.cause();}
@template.subscriptions.frame(page = page, status = model.status(), at = "Held records", content = @`
    @if(cause == null)
        @template.parts.empty(title = "Nothing is held", text = "A record that can't be applied waits here with its reason, while the rest go on.")
    @else
        <nav class="figures" aria-label="Causes">
            @for(var one : model.causes())
                <a href="${home}/held?reason=${Text.word(one.reason())}&table=${one.table().code()}" aria-current="${one.equals(cause) ? "true" : null}"><b>${Text.number(one.count())}</b> ${one.table().name()}: ${HeldPages.title(one.reason())}</a>
            @endfor
        </nav>
        <div class="top">
            <div><h2>${HeldPages.title(cause.reason())}</h2><p>${HeldPages.advice(cause.reason())}</p></div>
            @if(page.isEditor())@template.parts.action(page = page, url = home + "/retry", label = "Try again now")@endif
        </div>
        @if(cause.reason().needsDecision())
            @template.subscriptions.matches(page = page, model = model, url = home + "/held")
        @else
            @template.parts.table(label = "Held records", heads = List.of("Key", "Reason", "Held since"), content = @`
                @for(var one : model.cases().items())
                    <tr>
                        <th scope="row">${Table.showKey(one.held().key())}</th>
                        <td>${one.held().detail()}</td>
                        <td>@template.parts.time(page = page, at = one.held().since())</td>
                    </tr>
                @endfor
            `)
        @endif
        @template.parts.pager(page = page, next = model.cases().next(), label = "More")
    @endif
`)
