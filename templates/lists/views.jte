@import interco.web.Page
@import interco.web.lists.ListPage
@import interco.web.lists.ListQuery
@param Page page
@param ListPage.Model model
!{var query = model.query();}
!{var home = page.url("/tables/" + query.table().code());}
@if(!model.views().isEmpty() || model.withdrawn() > 0 || query.isOfWithdrawn())
    <nav class="tabs" aria-label="Views">
        <a href="${home}/records" aria-current="${model.view() == null && !query.isOfWithdrawn() ? "page" : null}">${model.withdrawn() > 0 ? "Active" : "All"}</a>
        @for(var view : model.views())
            <a href="${page.url(ListQuery.of(query.table(), view).path())}" aria-current="${view.equals(model.view()) ? "page" : null}">${view.name()}${view.isShared() ? "" : " (yours)"}</a>
        @endfor
        @if(model.withdrawn() > 0 || query.isOfWithdrawn())
            <a href="${home}/records?status=withdrawn" aria-current="${query.isOfWithdrawn() ? "page" : null}">Withdrawn (${page.local().number(model.withdrawn())})</a>
        @endif
    </nav>
@endif
