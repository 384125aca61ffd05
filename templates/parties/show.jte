@import interco.web.Option
@import interco.web.Page
@import interco.web.parties.PartyPages
@param Page page
@param PartyPages.Detail model
!{var party = model.party();}
!{var home = page.url("/parties/" + party.code());}
@template.layout.app(page = page, title = party.name(), section = "parties", lead = "Its code here is " + party.code() + ".", crumbs = @`<a href="${page.url("/parties")}">Parties</a>`, content = @`
    @if(model.problem() != null)
        <p class="note row ${party.linked() && party.canBeCalled() ? "bad" : "idle"}">${model.problem()} @if(page.isAdmin() && !party.linked())<a href="${page.url("/parties/new")}">Link again</a>@endif</p>
    @else
        <div class="columns">
            <section class="card">
                <h2>Topics that it offers</h2>
                @template.parties.offered(page = page, party = party, topics = model.topics())
            </section>
            <section class="card">
                <h2>Parties that it shows</h2>
                <ul>@for(var shown : model.shown())<li>${shown.name()}</li>@endfor</ul>
            </section>
        </div>
    @endif
    @template.parties.connection(page = page, party = party, transfer = model.transfer())
    @if(page.isAdmin())
        <form method="post" action="${home}/arrange" class="card narrow">
            <h2>Groups</h2>
            @template.parts.csrf(page = page)
            @template.parts.hidden(page = page, name = "tag")
            @if(!model.groups().isEmpty())
                @template.parts.choices(page = page, name = "groups", label = "It is in", type = "checkbox", options = Option.all(model.groups(), group -> group, group -> group))
            @endif
            @template.parts.input(page = page, name = "newGroup", label = "Put it in a new group", hint = "A topic can be offered to a group, and filtered for one.")
            @template.parts.tick(page = page, name = "visible", label = "Show this party to your other parties")
            <div><button class="primary">Save</button></div>
        </form>
        @if(party.linked())
            @template.parts.danger(page = page, url = home + "/unlink", label = "Unlink this party", confirm = "Unlink " + party.name(), content = @`
                <p>Everything stops at once, in both directions. Each side keeps the records that it has, and catches up if you link again.</p>
            `)
        @else
            @template.parts.danger(page = page, url = home + "/delete", label = "Remove this party", confirm = "Remove " + party.name(), content = @`
                <p>Your topics forget it. A party that gets its code later inherits nothing.</p>
            `)
        @endif
    @endif
`)
