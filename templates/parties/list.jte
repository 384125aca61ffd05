@import java.util.Locale
@import java.util.List
@import interco.web.Page
@import interco.web.parties.PartyPages
@param Page page
@param PartyPages.Listing model
@template.layout.app(page = page, title = "Parties", section = "parties", lead = "The companies that this one is linked with.", actions = @`
    @if(page.isAdmin())<a class="button primary" href="${page.url("/parties/new")}">Link a party</a>@endif
`, content = @`
    @if(model.parties().isEmpty())
        @template.parts.empty(title = "No parties yet", text = "Two companies must be linked before one can subscribe to the other's topics. A link by itself shares nothing.", url = page.isAdmin() ? page.url("/parties/new") : null, button = "Link the first party")
    @else
        @template.parts.table(label = "Parties", style = "stacked", heads = List.of("Party", "Link", "Last contact", "Groups", "Shown to other parties"), content = @`
            @for(var party : model.parties())
                <tr>
                    <th scope="row"><a href="${page.url(PartyPages.path(party.code()))}">${party.name()}</a></th>
                    <td>@template.parties.state(party = party)@if(party.isRemote()) <span class="soft">${party.transfer().toUpperCase(Locale.ROOT)}</span>@endif</td>
                    <td data-label="Last contact">@template.parts.time(page = page, at = party.contactAt())</td>
                    <td data-label="Groups">${String.join(", ", party.groups())}</td>
                    <td data-label="Shown to other parties">${party.visible() ? "Yes" : "No"}</td>
                </tr>
            @endfor
        `)
    @endif
    @if(!model.invitations().isEmpty())
        <h2>Open invitations</h2>
        @template.parts.table(label = "Open invitations", style = "stacked", heads = List.of("For", "Expires", "_Actions"), content = @`
            @for(var open : model.invitations())
                <tr>
                    <th scope="row">${open.party() == null ? "Any company that has it" : open.party()}</th>
                    <td data-label="Expires">@template.parts.time(page = page, at = open.expiresAt(), exact = true)</td>
                    <td class="number">@template.parts.action(page = page, url = page.url("/invitations/" + open.id() + "/withdraw"), label = "Withdraw", about = open.party(), style = "quiet")</td>
                </tr>
            @endfor
        `)
    @endif
`)
