@import interco.web.Page
@param Page page
@param String url
@param String label
<form method="post" action="${url}" class="bar">
    @template.parts.csrf(page = page)
    @template.parts.input(page = page, name = "since", label = "Only since (" + page.local().zone() + ", optional)", type = "datetime-local")
    <button>${label}</button>
</form>
