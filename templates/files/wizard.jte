@import gg.jte.Content
@import java.util.List
@import interco.web.Page
@import interco.files.StagedImport
@param Page page
@param int step
@param String title
@param String lead = null
@param StagedImport staged = null
@param Content content
@template.layout.app(page = page, title = title, section = "tables", lead = lead, crumbs = @`
    <a href="${page.url("/tables")}">Tables</a>
    @if(staged != null)<a href="${page.url("/imports/new")}">Import</a> <span class="value">${staged.choices().filename()}</span>@endif
`, actions = @`
    @if(staged != null && staged.state() != StagedImport.State.DONE)
        @template.parts.action(page = page, url = page.url("/imports/" + staged.id() + "/discard"), label = staged.isRunning() ? "Stop and discard" : "Discard")
    @endif
`, content = @`
    @template.parts.steps(steps = List.of("File", "Reading", "Columns", "Review"), at = step)
    ${content}
`)
