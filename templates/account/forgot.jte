@import interco.web.Page
@param Page page
@template.layout.door(page = page, title = "Forgotten password", content = @`
    <form method="post" class="stack" novalidate>
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "email", label = "E-mail address", type = "email", autocomplete = "username")
        <button class="primary">Mail me a link</button>
    </form>
    <p><a href="/sign-in">Back to signing in</a></p>
`)
