@import interco.web.Page
@import interco.web.tables.CellPages
@param Page page
@param CellPages.Shown model
${page.local().value(model.field(), model.value())}@if(model.waiting() != null) <a class="tag warn" href="${page.url(model.waiting())}">Change pending</a>@endif
