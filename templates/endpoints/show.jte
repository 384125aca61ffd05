@import interco.web.webhooks.EndpointPages
@import interco.web.Page
@import interco.web.Show
@import interco.base.Expected
@import interco.base.Text
@param Page page
@param EndpointPages.Detail model
!{var endpoint = model.endpoint();}
!{var home = page.url("/endpoints/" + endpoint.code());}
@template.layout.app(page = page, title = endpoint.name(), section = "endpoints", crumbs = @`<a href="${page.url("/endpoints")}">Endpoints</a>`, actions = @`
    @if(page.isEditor())@template.parts.action(page = page, url = home + "/test", label = "Send a test event")@endif
    @if(page.isAdmin())<a class="button primary" href="${home}/edit">Edit</a>@endif
`, content = @`
    <div class="card">
        <dl class="facts">
            <dt>Address</dt><dd>${page.isAdmin() ? endpoint.spec().url() : Text.withoutPath(endpoint.spec().url())}</dd>
            <dt>Each call has</dt><dd>${endpoint.spec().batch() == 1 ? "One event" : "Up to " + page.local().count(endpoint.spec().batch(), "event")}</dd>
            @for(var table : model.tables())<dt>${table.name()}</dt><dd>${Show.filter(table, endpoint.spec().filterOf(table.code()))}</dd>@endfor
        </dl>
    </div>
    @template.pushes.log(page = page, log = model.log())
    @if(page.isEditor())
        @template.parts.danger(page = page, url = home + "/send-all", label = "Send all current records", confirm = "Send them all", content = @`<input type="hidden" name="tag" value="${Expected.tagOf(endpoint.spec())}"><p>Each record of ${Text.some(model.tables().stream().map(table -> table.name()).toList())} that passes its filter is sent as it is now, as an update: ${page.local().number(model.records())} at most. That can't be called back. Do this for a new receiver, and after widening a filter.</p>`)
    @endif
    @if(page.isAdmin())
        @template.parts.danger(page = page, url = home + "/delete", label = "Remove this endpoint", confirm = "Remove " + endpoint.name(), content = @`<p>What waits is never sent, and its log goes.</p>`)
    @endif
`)
