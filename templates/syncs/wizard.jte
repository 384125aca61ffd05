@import java.util.function.Predicate
@import interco.web.Page
@import interco.web.syncs.SyncWizard
@import interco.web.syncs.SyncWords
@import gg.jte.Content
@param Page page
@param SyncWizard.Draft draft
@param int at
@param Predicate<String> carried
@param Content content
@template.layout.app(page = page, title = draft.title(), section = "syncs", crumbs = @`<a href="${page.url("/syncs")}">Syncs</a> <a href="${page.url("/connectors/" + draft.connector().code() + "/view")}">${draft.connector().name()}</a>`, content = @`
    @template.parts.steps(steps = SyncWords.STEPS, at = at)
    <form method="post" action="${page.path()}" class="stack">
        @template.parts.csrf(page = page)
        @template.parts.carried(page = page, which = carried)
        ${content}
    </form>
`)
