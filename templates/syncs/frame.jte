@import java.util.List
@import interco.sync.state.SyncStatus
@import interco.web.Option
@import interco.web.Page
@import interco.web.syncs.SyncWords
@import gg.jte.Content
@param Page page
@param SyncStatus status
@param String at
@param Content content
!{var sync = status.sync();}
!{var home = page.url("/syncs/" + sync.code());}
@template.layout.app(page = page, title = sync.name(), section = "syncs", lead = status.table().name() + " · " + SyncWords.way(status), crumbs = @`<a href="${page.url("/syncs")}">Syncs</a> <a href="${page.url("/connectors/" + status.connector().code() + "/view")}">${status.connector().name()}</a>`, actions = @`
    @if(page.isEditor() && !sync.isPaused())@template.parts.action(page = page, url = home + "/run", label = "Run now")@endif
    @if(page.isEditor())@template.parts.action(page = page, url = home + "/compare", label = "Compare")@endif
    @if(page.isAdmin())
        @template.parts.action(page = page, url = home + (sync.isPaused() ? "/resume" : "/pause"), label = sync.isPaused() ? "Resume" : "Pause")
        <a class="button primary" href="${home}/edit">Edit</a>
    @endif
`, content = @`
    @template.parts.tabs(at = at, tabs = List.of(Option.of(home + "/view", "State"), Option.of(home + "/held", "Held records")))
    ${content}
`)
