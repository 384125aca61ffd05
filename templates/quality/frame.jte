@import java.util.List
@import gg.jte.Content
@import interco.data.table.Table
@import interco.web.Option
@import interco.web.Page
@param Page page
@param Table table
@param String at
@param String lead
@param Content actions = null
@param Content content
!{var home = page.url("/tables/" + table.code());}
!{var tabs = List.of(Option.of(home + "/quality", "Broken rules"), Option.of(home + "/duplicates", "Duplicates"), Option.of(home + "/rules", "Rules and approval"));}
@template.layout.app(page = page, title = "Quality of " + table.name(), section = "tables", lead = lead, actions = actions, crumbs = @`@template.records.crumbs(page = page, table = table)`, content = @`
    @template.parts.tabs(tabs = tabs.subList(0, page.isAdmin() ? 3 : 2), at = at)
    ${content}
`)
