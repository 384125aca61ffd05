@import interco.access.Role
@import interco.web.company.AdminPages
@import java.util.List
@import interco.access.Makers
@import interco.access.Members
@import interco.base.Expected
@import interco.base.Text
@import interco.web.Option
@import interco.web.Page
@import interco.web.Show
@param Page page
@param AdminPages.People model
@template.layout.app(page = page, title = "People", section = "people", lead = "Who can work in this company. The environment's operator always can, and what the operator does shows in the audit trail.", actions = @`
    @if(page.memberships().size() > 1)<a class="button" href="/people">People in all companies</a>@endif
`, content = @`
    @if(model.link() != null)
        @template.parts.secret(title = "Send this link", text = "Whoever opens it and signs in becomes a member. It works once, lasts " + Members.INVITATION_LIFE.toDays() + " days, and is not shown again.", secret = model.link())
    @endif
    @if(!model.members().isEmpty())
        @template.parts.table(label = "Members", style = "grid stacked", heads = List.of("Name", "E-mail address", "Role", "_Actions"), content = @`
            @for(var member : model.members())
                !{var ways = model.ways().getOrDefault(member, List.of());}
                <tr>
                    <th scope="row">${member.name()}</th>
                    <td>${member.email()}</td>
                    <td>
                        <form method="post" action="${page.url("/people/" + member.id())}" class="row">
                            @template.parts.csrf(page = page)
                            @template.parts.select(page = page, name = "role" + member.id(), label = "Role of " + member.name(), options = Option.roles(), bare = true)
                            <button>Save<span class="unseen"> the role of ${member.name()}</span></button>
                            @if(member.role() != Role.VIEWER && member.id() != page.account().id())<a href="${page.url("/people/" + member.id() + "/tables")}">Limit to some tables<span class="unseen"> for ${member.name()}</span></a>@endif
                            <input type="hidden" name="seen" value="${Expected.tagOf(ways)}">
                            @if(!ways.isEmpty())<small>With a lesser role, any of these that gives more ends for good: ${Text.some(ways.stream().map(Makers.Way::toString).toList())}.</small>@endif
                        </form>
                    </td>
                    <td class="confirm">
                        <details>
                            <summary class="tight">Remove<span class="unseen"> ${member.name()}</span></summary>
                            @if(!ways.isEmpty())
                                <p>These end too:</p>
                                <ul>
                                    @for(var way : ways)
                                        <li>${way.toString()}@if(way.kind() == Makers.Kind.API_TOKEN && member.id() != page.account().id())@template.parts.action(page = page, url = page.url("/tokens/" + way.id() + "/take-over"), label = "Take it over", about = way.name(), style = "quiet")@endif</li>
                                    @endfor
                                </ul>
                            @endif
                            <form method="post" action="${page.url("/people/" + member.id())}" class="stack tight-rows">
                                @template.parts.csrf(page = page)
                                <input type="hidden" name="seen" value="${Expected.tagOf(ways)}">
                            <small>They are out at once. This can't be undone.</small>
                                <div><button class="danger" name="remove" value="true">Yes, remove<span class="unseen"> ${member.name()}</span></button></div>
                            </form>
                        </details>
                    </td>
                </tr>
            @endfor
        `)
    @endif
    @if(!model.invitations().isEmpty())
        <h2>Open invitations</h2>
        @template.parts.table(label = "Open invitations", style = "stacked", heads = List.of("For", "Role", "Made by", "Expires", "_Actions"), content = @`
            @for(var invitation : model.invitations())
                <tr>
                    <th scope="row">${invitation.invitee()}</th>
                    <td>${Show.words(invitation.role())}</td>
                    <td data-label="Made by">${invitation.issuer()}</td>
                    <td data-label="Expires">@template.parts.time(page = page, at = invitation.expiresAt(), exact = true)</td>
                    <td class="number">@template.parts.action(page = page, url = page.url("/people/invitations/" + invitation.id() + "/withdraw"), label = "Withdraw", about = invitation.invitee(), style = "quiet")</td>
                </tr>
            @endfor
        `)
    @endif
    <form method="post" action="${page.url("/people")}" class="card narrow">
        <h2>Invite someone</h2>
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "invitee", label = "Who is it for?", hint = page.offers().mail() ? "An e-mail address is mailed the link. For a name, you get the link to pass on." : "A name or an address, to tell open invitations apart.")
        @template.parts.choices(page = page, name = "role", label = "Role", options = Option.roles())
        <div><button class="primary">${page.offers().mail() ? "Invite" : "Make an invitation link"}</button></div>
    </form>
`)
