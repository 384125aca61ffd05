@import interco.web.Page
@import interco.web.syncs.SyncPages
@import interco.web.syncs.SyncWizard
@param Page page
@param SyncPages.Overview model
!{var start = page.url(model.connectors().isEmpty() ? "/connectors/new" : model.connectors().size() == 1 ? SyncWizard.path(model.connectors().get(0).code()) : "/connectors");}
@template.layout.app(page = page, title = "Syncs", section = "syncs", lead = "Tables that are kept in step with an ERP or another system.", actions = @`
    @if(page.isAdmin())<a class="button primary" href="${start}">New sync</a>@endif
`, content = @`
    @if(model.syncs().isEmpty())
        @template.parts.empty(title = "No syncs yet", text = "A sync reads records from your ERP into a table, writes a table into your ERP, or both. You see what would happen before anything does.", url = page.isAdmin() ? start : null, button = model.connectors().isEmpty() ? "Connect a system" : "Choose what to sync")
    @else
        @template.parts.live(url = page.path(), content = @`@template.syncs.table(page = page, statuses = model.syncs())`)
    @endif
`)
