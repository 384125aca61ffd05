@import interco.data.table.FieldType
@import interco.web.Option
@import interco.web.Page
@import interco.web.account.AccountPages
@param Page page
@param AccountPages.Own model
@template.layout.app(page = page, title = "Your account", lead = page.account().signature(), content = @`
    <form method="post" action="/account/details" class="card narrow">
        <h2>Your details</h2>
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "name", label = "Name", autocomplete = "name")
        @if(model.hasPassword())
            @template.parts.input(page = page, name = "email", label = "E-mail address", type = "email", autocomplete = "email")
            @template.parts.input(page = page, name = "proof", label = "Your password, if you change the address", type = "password", autocomplete = "current-password")
        @else
            <p class="soft">The operator can correct your address.</p>
        @endif
        <div><button class="primary">Save your details</button></div>
    </form>
    <form method="post" action="/account/region" class="card narrow">
        <h2>Your region</h2>
        <p class="soft">Pages show you ${page.local().value(FieldType.DECIMAL, "1234567.50")} and ${page.local().time(page.now())}, and read what you type in that way.</p>
        @template.parts.csrf(page = page)
        <div class="fields">
            @template.parts.select(page = page, name = "region", label = "Region", options = model.regions(), blank = "Choose one")
            @template.parts.select(page = page, name = "timeZone", label = "Time zone", options = Option.zones())
        </div>
        <div><button class="primary">Save your region</button></div>
    </form>
    @if(model.hasPassword())
        <form method="post" action="/account" class="card narrow">
            <h2>Change your password</h2>
            @template.parts.csrf(page = page)
            @template.parts.input(page = page, name = "current", label = "Present password", type = "password", autocomplete = "current-password")
            @template.account.password(page = page, label = "New password")
            <div><button class="primary">Change the password</button></div>
        </form>
    @endif
    @if(model.connected())
        <section class="card narrow">
            <h2>Single sign-on</h2>
            <p>You can sign in with ${page.offers().signOn()}.@if(!model.hasPassword()) This account has no password.@endif</p>
            @if(model.hasPassword())<div>@template.parts.action(page = page, url = "/account/sign-on/disconnect", label = "Disconnect")</div>@endif
        </section>
    @elseif(page.offers().signOn() != null && model.hasPassword())
        <form method="post" action="/account/sign-on" class="card narrow">
            <h2>Single sign-on</h2>
            @template.parts.csrf(page = page)
            @template.parts.input(page = page, name = "confirm", label = "Your password here", type = "password", autocomplete = "current-password")
            <div><button>Connect to ${page.offers().signOn()}</button></div>
        </form>
    @endif
`)
