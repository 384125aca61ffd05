@import interco.request.Request
@import interco.web.Page
@import interco.web.Show
@import interco.web.control.RequestPages
@param Page page
@param Request model
!{var home = page.url("/requests/" + model.id());}
@template.layout.app(page = page, title = "Request for " + model.title(), section = "requests", crumbs = @`<a href="${page.url("/requests")}">Requests</a>`, content = @`
    @template.parts.live(url = home, content = @`
        <dl class="facts card">
            <dt>State</dt><dd>@template.parts.tag(tone = RequestPages.tone(model.state()), text = Show.words(model.state()))@if(model.isOpen() && model.cancelling()) It is being taken back.@endif</dd>
            @if(model.comment() != null)<dt>Comment</dt><dd><span class="value">${model.comment()}</span></dd>@endif
            <dt>Asked of</dt><dd>${model.owner()}</dd>
            <dt>By</dt><dd>${model.author()}, @template.parts.time(page = page, at = model.createdAt(), exact = true)</dd>
            @if(!model.reason().isEmpty())<dt>Reason</dt><dd><span class="value">${model.reason()}</span></dd>@endif
            <dt>${model.recordId() == null ? "A new record" : "Old and new"}</dt><dd>@template.requests.differences(request = model)</dd>
        </dl>
        @if(page.isEditor() && model.isOpen() && !model.cancelling())@template.parts.action(page = page, url = home + "/cancel", label = "Take the request back")@endif
    `)
`)
