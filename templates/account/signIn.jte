@import interco.web.Page
@param Page page
@param Boolean model
@template.layout.door(page = page, title = "Sign in", content = @`
    @if(!model)<p class="note">There is no account yet. Open the link that the server printed when it started.</p>@endif
    @if(page.form().has("unsaved"))<p class="note warn">Your session had ended, so nothing was saved. Sign in to return to the page, and enter it again.</p>@endif
    <form method="post" action="/sign-in" class="stack" novalidate>
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "next")
        @if(page.form().has("unsaved"))@template.parts.hidden(page = page, name = "unsaved")@endif
        @template.parts.input(page = page, name = "email", label = "E-mail address", type = "email", autocomplete = "username")
        @template.parts.input(page = page, name = "password", label = "Password", type = "password", autocomplete = "current-password")
        <button class="primary">Sign in</button>
    </form>
    @if(page.offers().signOn() != null)<a class="button" href="/sign-on?next=${Page.encode(page.form().get("next"))}">Sign in with ${page.offers().signOn()}</a>@endif
    @if(page.offers().mail())<p class="hint"><a href="/forgot">Forgotten your password?</a></p>
    @else<p class="hint">Forgotten your password? The operator can give you a link to set a new one.</p>@endif
`)
