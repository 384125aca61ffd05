@import interco.web.Page
@param Page page
@param String name
<input type="hidden" name="${name}" value="${page.form().get(name)}">
