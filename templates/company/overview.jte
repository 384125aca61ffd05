@import interco.monitor.Dashboard
@import interco.monitor.Problems
@import interco.web.company.DashboardPages
@import java.util.List
@import interco.web.Page
@import interco.subscribe.Subscription
@param Page page
@param DashboardPages.Overview model
@template.layout.app(page = page, title = "All companies", section = "overview", content = @`
    @if(model.companies().isEmpty())
        @template.parts.empty(title = "No companies yet", text = page.account().operator() ? "Each company has its own people, tables and records, and sees only what others send it. Start with the head office." : "You belong to no company. Ask one of its admins for an invitation.")
    @else
        @template.parts.live(url = "/", content = @`
            @template.company.problems(groups = Problems.of(model.companies(), Dashboard::allTasks), named = true)
            @template.parts.table(label = "Companies", heads = List.of("Company", "State", "#Records", "#Parties", "#Topics", "#Subscriptions"), content = @`
                @for(var dashboard : model.companies())
                    !{var home = "/c/" + dashboard.company().code();}
                    <tr>
                        <th scope="row"><a href="${home}">${dashboard.company().name()}</a></th>
                        <td>
                            @if(!dashboard.allTasks().isEmpty())@template.parts.tag(tone = "warn", text = "Needs attention")
                            @elseif(dashboard.count(Subscription.State.BEHIND) > 0)@template.parts.tag(tone = "busy", text = "Behind")
                            @elseif(dashboard.count(Subscription.State.PAUSED) > 0)@template.parts.tag(tone = "idle", text = dashboard.count(Subscription.State.PAUSED) + " paused")
                            @elseif(dashboard.subscriptions().isEmpty() && dashboard.topics().isEmpty())@template.parts.tag(tone = "idle", text = "Not sharing yet")
                            @else@template.parts.tag(tone = "good", text = "Up to date")@endif
                        </td>
                        <td class="number"><a href="${home}/tables">${page.local().number(dashboard.records())}</a></td>
                        <td class="number"><a href="${home}/parties">${dashboard.parties()}</a></td>
                        <td class="number"><a href="${home}/topics">${dashboard.topics().size()}</a></td>
                        <td class="number"><a href="${home}/subscriptions">${dashboard.subscriptions().size()}</a></td>
                    </tr>
                @endfor
            `)
        `)
    @endif
    @if(page.account().operator())
        <form method="post" action="/companies" class="card narrow">
            <h2>New company</h2>
            @template.parts.csrf(page = page)
            <div class="fields">
                @template.parts.input(page = page, name = "name", label = "Name")
                @template.parts.input(page = page, name = "code", label = "Code (optional)", hint = "For addresses and the API. Made from the name if left empty.")
            </div>
            <div><button class="primary">Create the company</button></div>
        </form>
    @endif
`)
