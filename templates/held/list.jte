@import interco.web.held.HeldPages
@import java.util.List
@import interco.web.Page
@import interco.intake.held.PostedOffer
@import interco.data.table.Table
@import interco.base.Text
@param Page page
@param HeldPages.Model<?> model
@param boolean fromDocuments = false
!{var home = page.url(model.home());}
!{var cause = model.cause();}
@if(cause == null)
    @template.parts.empty(title = "Nothing is held", text = "A record that can't be applied waits here with its reason, while the rest go on.")
@else
    <nav class="figures" aria-label="Causes">
        @for(var one : model.causes())
            <a href="${home}/held?reason=${Text.word(one.reason())}&table=${one.table().code()}" aria-current="${one.equals(cause) ? "true" : null}"><b>${page.local().number(one.count())}</b> ${one.table().name()}: ${HeldPages.title(one.reason())}</a>
        @endfor
    </nav>
    <div class="top">
        <div><h2>${HeldPages.title(cause.reason())}</h2><p>${HeldPages.advice(cause.reason())}</p></div>
        @if(page.isEditor())@template.parts.action(page = page, url = home + "/held/retry", label = "Try again now")@endif
    </div>
    !{var dismissable = page.isEditor() && model.cases().items().stream().anyMatch(one -> one.held().canBeDismissed());}
    @if(cause.reason().needsDecision() && model.cases().items().stream().noneMatch(one -> one.held().canBeDismissed()))
        @template.held.matches(page = page, model = model, url = home + "/held")
    @else
        @template.parts.table(label = "Held records", style = "stacked", heads = dismissable ? List.of("Key", "Reason", "Held since", "_Actions") : List.of("Key", "Reason", "Held since"), content = @`
            @for(var one : model.cases().items())
                !{var held = one.held();}
                <tr>
                    <th scope="row">${held.key().isBlank() ? "No key" : Table.showKey(held.key())}</th>
                    <td class="whole">
                        ${held.detail()}
                        @if(held.offer() instanceof PostedOffer)<div><a href="${home}/deliveries/${held.offer().named()}">${fromDocuments ? "Its document" : "Delivery " + held.offer().named()}</a></div>@endif
                        @if(!one.mends().isEmpty() && page.isAdmin())
                            <form method="post" action="${home}/held/${held.id().toString()}/mend" class="row mends">
                                @template.parts.csrf(page = page)
                                <span class="soft">From now on:</span>
                                @for(var mend : one.mends())<button name="mend" value="${mend.code()}">${mend.label()}</button>@endfor
                            </form>
                        @elseif(!one.mends().isEmpty())
                            <small>An admin can tell the source here what to do with such records.</small>
                        @endif
                    </td>
                    <td data-label="Held since">@template.parts.time(page = page, at = held.since())</td>
                    @if(dismissable)<td class="number">@template.parts.action(page = page, url = home + "/held/" + held.id() + "/dismiss", label = "Dismiss", about = held.key(), style = "quiet")</td>@endif
                </tr>
            @endfor
        `)
    @endif
    @template.parts.pager(page = page, next = model.cases().next(), label = "More")
    @if(dismissable)
        @template.parts.danger(page = page, url = home + "/held/dismiss", label = "Dismiss all held records", confirm = "Dismiss " + page.local().count(model.causes().stream().mapToLong(HeldPages.Cause::count).sum(), "record"), content = @`
            <input type="hidden" name="seenAll" value="${model.tag()}">
            <p>They are never applied. ${fromDocuments ? "Their sender can send them again." : "Their deliveries stay in the log, and can be replayed from there."}</p>
        `)
    @endif
@endif
