@import interco.base.Ids
@import interco.web.Page
@param Page page
<input type="hidden" name="csrf" value="${page.formToken()}">
<input type="hidden" name="once" value="${Ids.next().toString()}">
