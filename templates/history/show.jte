@import interco.data.log.Author
@import interco.web.tables.HistoryPages
@import java.util.List
@import interco.web.Page
@import interco.web.Show
@import interco.base.Text
@param Page page
@param HistoryPages.Detail model
!{var set = model.set();}
@template.layout.app(page = page, title = "Change set " + set.number(), section = "history", crumbs = @`<a href="${page.url("/history")}">History</a>`,
    lead = (set.tables().isEmpty() ? "" : Text.some(set.tables()) + ": ") + set.summary() + " by " + set.author() + ", " + page.local().time(set.at()) + ". " + Show.via(set.via()) + (set.note() == null ? "" : ": " + set.note()), content = @`
    @if(set.approver() != null || set.reason() != null)
        <dl class="facts card">
            @if(set.approver() != null)<dt>Approved by</dt><dd>${set.approver()}</dd>@endif
            @if(set.reason() != null)<dt>Reason</dt><dd>${set.reason()}</dd>@endif
        </dl>
    @endif
    @if(model.narrowed())<p class="note">Only the changes that you searched for are listed. <a href="${page.url("/history/" + set.number())}">Show all</a></p>@endif
    @template.parts.table(label = "Changes", style = "stacked", heads = List.of("Record", "What", "Values"), content = @`
        @for(var entry : model.entries().items())
            <tr>
                <th scope="row"><a href="${page.url("/tables/" + entry.table().code() + "/records/" + entry.change().id())}">${entry.table().title(entry.key())}</a></th>
                <td>${Show.event(entry.change())}</td>
                <td>@template.history.differences(page = page, entry = entry)</td>
            </tr>
        @endfor
    `)
    @template.parts.pager(page = page, next = model.entries().next(), label = "More")
    @if(!model.entries().items().isEmpty() && model.entries().items().stream().allMatch(entry -> entry.change().erased()))
        <p class="soft">An erasure can't be reverted.</p>
    @elseif(page.isEditor() && !set.isRevertible())
        <p class="soft">These changes came by subscription, so only their publisher can take them back.</p>
    @elseif(page.isEditor())
        @template.parts.danger(page = page, url = page.url("/history/" + set.number() + "/revert"), label = "Revert this change set", confirm = "Revert it", content = @`
            <p>This takes back the whole change set@if(model.narrowed()), not only what is listed here@endif: ${set.summary()}, in ${page.local().count(set.tables().size(), "table")} (${Text.some(set.tables())}).</p>
            <p>@if(set.isReview())Records that were created are deleted, adopted ones get their own values back, and all are up for review again.@else A field that has changed since stays as it is. The revert is a change set of its own, which can be reverted too.@endif</p>
            @if(set.via() == Author.Via.MERGE)<p>The merged record returns at subscribers too. Their own records go on referring to the one that stayed.</p>@endif
            @if(!set.isReview())@template.parts.intent(page = page)@endif
        `)
    @endif
`)
