@import interco.web.Page
@import interco.web.syncs.ConnectorPages
@import interco.web.syncs.SyncWizard
@param Page page
@param ConnectorPages.Detail model
!{var connector = model.line().connector();}
!{var home = page.url("/connectors/" + connector.code());}
@template.layout.app(page = page, title = connector.name(), section = "connectors", lead = model.line().kind(), crumbs = @`<a href="${page.url("/connectors")}">Connectors</a>`, actions = @`
    @if(page.isEditor())@template.parts.action(page = page, url = home + "/test", label = "Test")@endif
    @if(page.isAdmin())
        <a class="button" href="${home}/edit">Edit</a>
        <a class="button primary" href="${page.url(SyncWizard.path(connector.code()))}">New sync</a>
    @endif
`, content = @`
    @if(model.line().syncs().isEmpty())
        @template.parts.empty(title = "Nothing is synced yet", text = "A sync keeps one of your tables in step with one kind of record there.", url = page.isAdmin() ? page.url(SyncWizard.path(connector.code())) : null, button = "Choose what to sync")
    @else
        @template.parts.live(url = home + "/view", content = @`@template.syncs.table(page = page, statuses = model.line().syncs())`)
    @endif
    @if(page.isAdmin())
        <div class="card narrow"><dl class="facts">
            @for(var fact : model.facts())<dt>${fact.label()}</dt><dd class="value">${fact.value()}</dd>@endfor
            <dt>Code</dt><dd>${connector.code()}</dd>
        </dl></div>
        @template.parts.danger(page = page, url = home + "/delete", label = "Remove this connector", confirm = "Remove " + connector.name(), content = @`<p>Its secret goes with it, and that can't be undone. Its syncs must be removed first.</p>`)
    @endif
`)
