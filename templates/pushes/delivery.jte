@import java.util.List
@import interco.web.Page
@import interco.delivery.Push
@import interco.web.webhooks.PushPages
@import interco.web.Show
@param Page page
@param PushPages.Detail model
!{var push = model.push();}
!{var home = page.url(model.home());}
@template.layout.app(page = page, title = push.summary(), section = model.section(), lead = Show.words(push.state()) + ". Made " + page.local().time(push.createdAt()) + ".", crumbs = @`<a href="${home}/view">${model.owner()}</a>`, actions = @`
    @if(page.isEditor() && push.state() == Push.State.WAITING)@template.parts.action(page = page, url = home + "/deliveries/" + push.number() + "/skip", label = "Set it aside")@endif
    @if(page.isEditor() && push.state() == Push.State.FAILED && !push.test())@template.parts.action(page = page, url = home + "/deliveries/" + push.number() + "/give-up", label = "Give it up")@endif
    @if(page.isEditor() && !push.test())@template.parts.action(page = page, url = home + "/deliveries/" + push.number() + "/resend", label = "Send it again")@endif
`, content = @`
    @template.parts.table(label = "Attempts", heads = List.of("Attempt", "#Status", "#Time", "Start of the reply"), style = "stacked", content = @`
        @for(var attempt : model.attempts())
            <tr>
                <th scope="row">@template.parts.time(page = page, at = attempt.at(), exact = true)</th>
                <td class="number" data-label="Status">${attempt.status()}</td>
                <td class="number">${page.local().number(attempt.millis())} ms</td>
                <td class="value whole">${attempt.reply()}</td>
            </tr>
        @endfor
    `)
    <section class="card"><h2>Body</h2><pre>${model.body()}</pre></section>
`)
