@import interco.web.Page
@import interco.data.table.Table
@param Page page
@param Table table
<a href="${page.url("/tables")}">Tables</a> <a href="${page.url("/tables/" + table.code() + "/records")}">${table.name()}</a>
