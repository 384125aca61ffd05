@import interco.web.Page
@param Page page
@param String button
<form method="post" class="stack" novalidate>
    @template.parts.csrf(page = page)
    @template.parts.input(page = page, name = "name", label = "Your name", autocomplete = "name")
    @template.parts.input(page = page, name = "email", label = "E-mail address", type = "email", autocomplete = "username")
    @template.account.password(page = page)
    <button class="primary">${button}</button>
</form>
