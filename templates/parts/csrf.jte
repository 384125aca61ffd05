@import interco.web.Page
@param Page page
<input type="hidden" name="csrf" value="${page.formToken()}">
