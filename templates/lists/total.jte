@import interco.web.Page
@import interco.web.lists.ListPage
@param Page page
@param ListPage.Total model
<span id="total">${page.local().count(model.records(), "record")}@if(model.pages() > 1), page ${page.local().number(model.page())} of ${page.local().number(model.pages())}@endif</span>
