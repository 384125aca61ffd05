@import java.util.List
@import interco.access.Company
@import interco.access.Members
@import interco.web.Option
@import interco.web.Page
@import interco.web.Show
@import interco.web.company.GroupPeoplePages
@param Page page
@param GroupPeoplePages.Listing model
@template.layout.app(page = page, title = "People in all companies", section = "group-people", lead = "Who can work in the companies that you administer.", content = @`
    @if(model.link() != null)
        @template.parts.secret(title = "Send this link", text = "Whoever opens it and signs in becomes a member of each company. It works once, lasts " + Members.INVITATION_LIFE.toDays() + " days, and is not shown again.", secret = model.link())
    @endif
    @if(!model.people().isEmpty())
        <div class="scroll" role="group" aria-label="Roles" tabindex="0">
            <table class="matrix">
                <thead><tr>
                    <th scope="col">Person</th>
                    @for(var company : model.companies())<th scope="col"><a href="/c/${company.code()}/people">${company.name()}</a></th>@endfor
                </tr></thead>
                <tbody>
                    @for(var person : model.people())
                        <tr>
                            <th scope="row"><a href="/people/${person.account().id()}">${person.account().name()}</a><small>${person.account().email()}</small></th>
                            @for(var company : model.companies())
                                <td>@if(person.roles().containsKey(company.code()))${Show.words(person.roles().get(company.code()))}@else<span class="soft">None</span>@endif</td>
                            @endfor
                        </tr>
                    @endfor
                </tbody>
            </table>
        </div>
    @endif
    @if(model.companies().isEmpty())
        @template.parts.empty(title = "No companies yet", text = "People are members of companies.", url = "/", button = "Create one")
    @else
        <form method="post" action="/people" class="card narrow">
            <h2>Invite someone to several companies</h2>
            <p class="soft">An auditor needs the role Viewer: it reads records, history and closings, and changes nothing.</p>
            @template.parts.csrf(page = page)
            @template.parts.input(page = page, name = "invitee", label = "Who is it for?", hint = page.offers().mail() ? "An e-mail address is mailed the link. For a name, you get the link to pass on." : "A name or an address, to tell open invitations apart.")
            @template.parts.choices(page = page, name = "role", label = "Role", options = Option.roles())
            @template.company.allOrSome(page = page, companies = model.companies(), options = Option.all(model.companies(), Company::code, Company::name))
            <div><button class="primary">${page.offers().mail() ? "Invite" : "Make an invitation link"}</button></div>
        </form>
    @endif
`)
