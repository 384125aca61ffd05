@import interco.broker.Broker
@import java.util.Locale
@import interco.party.Invitations
@import interco.web.parties.LinkPages
@import interco.web.Option
@import interco.web.Page
@import interco.party.Party
@param Page page
@param LinkPages.Model model
@template.layout.app(page = page, title = "Link a party", section = "parties", lead = "A link lets each company see the topics that the other offers it. It shares no records by itself.", crumbs = @`<a href="${page.url("/parties")}">Parties</a>`, content = @`
    @if(model.invitation() != null)
        @template.parts.secret(title = "Send this invitation", text = "An admin of the other company pastes it under Parties. It works " + (model.reusable() ? "for any number of companies, lasts " + Invitations.REUSABLE_LIFE.toDays() : "once, lasts " + Invitations.LIFE.toDays()) + " days, and is not shown again.", secret = model.invitation())
    @endif
    @if(model.inviter() != null)
        <form method="post" action="${page.url("/parties/accept")}" class="card narrow">
            <h2>${model.inviter().who().name()} invites you to link</h2>
            @if(!model.inviter().transfer().equals(Broker.LOOPBACK))
                <p>It is in another environment, and gives this name itself. Accept only if you trust whoever sent you the invitation. <small class="value">Reached by ${model.inviter().transfer().toUpperCase(Locale.ROOT)} at ${model.inviter().address()}</small></p>
            @endif
            @if(model.inviter().known() != null && !model.inviter().known().linked())
                <p class="note warn">It says that it is your earlier party ${model.inviter().known().name()}, and would get again all that your topics grant that party.</p>
            @endif
            @template.parts.csrf(page = page)
            @template.parts.hidden(page = page, name = "invitation")
            <p>It will learn this company's name, and can subscribe to those of your topics that are open to any party.</p>
            <div class="row"><button class="primary">Accept the invitation</button><a href="${page.url("/parties")}">Cancel</a></div>
        </form>
    @else
        @if(!model.own().isEmpty())
            <form method="post" action="${page.url("/parties/link")}" class="card" id="company">
                <h2>A company that you administer</h2>
                @template.parts.csrf(page = page)
                <div class="row">@for(var company : model.own())<button name="company" value="${company.code()}">Link with ${company.name()}</button>@endfor</div>
            </form>
        @endif
        <div class="columns">
            <form method="post" action="${page.url("/parties/invite")}" class="card">
                <h2>Invite another company</h2>
                @template.parts.csrf(page = page)
                @template.parts.input(page = page, name = "party", label = "Which company is it for?")
                @if(!model.unlinked().isEmpty())
                    @template.parts.select(page = page, name = "again", label = "Or invite an earlier party again", options = Option.all(model.unlinked(), Party::code, Party::name), blank = "")
                @endif
                <div class="switch">@template.parts.tick(page = page, name = "reusable", label = "Or let any number of companies use it", hint = "For subscribers that you don't know beforehand.")</div>
                <div class="if-switched">@template.parts.input(page = page, name = "group", label = "Put each in this group", hint = "Whoever has the invitation gets what your topics offer that group, or any party.")</div>
                @if(model.transfers().size() > 1)
                    @template.parts.select(page = page, name = "transfer", label = "Reached by", options = model.transfers(), hint = "How another environment reaches this one.")
                @endif
                @if(!model.hasPublicUrl())<p class="soft">This environment has no public address, so other environments can't accept its invitations by HTTP. The operator gives it one with <code>--public-url</code>.</p>@endif
                <div><button>Make an invitation</button></div>
            </form>
            <form method="post" action="${page.url("/parties/inspect")}" class="card">
                <h2>Accept an invitation</h2>
                @template.parts.csrf(page = page)
                @template.parts.input(page = page, name = "invitation", label = "Paste the invitation", type = "lines")
                <div><button>See who is inviting</button></div>
            </form>
        </div>
    @endif
`)
