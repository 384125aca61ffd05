@import interco.base.Text
@import interco.web.tables.RecordListPage
@param RecordListPage.Total model
<span id="total">${Text.count(model.records(), "record")}@if(model.pages() > 1), page ${Text.number(model.page())} of ${Text.number(model.pages())}@endif</span>
