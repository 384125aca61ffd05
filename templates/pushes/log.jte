@import java.util.List
@import interco.web.Page
@import interco.delivery.Push
@import interco.web.webhooks.PushPages
@import interco.secret.RotatingSecret
@import interco.web.Show
@param Page page
@param PushPages.Log log
!{var home = page.url(log.home());}
@if(log.secret() != null)
    @template.parts.secret(title = "Copy the signing secret now", text = "The receiver verifies each call with it, as Standard Webhooks describes. It is not shown again.", secret = log.secret())
@endif
@template.parts.live(url = home + "/view" + page.query(new String[0]), content = @`
    @template.pushes.state(page = page, log = log)
    <h2>Deliveries</h2>
    @if(log.lines().items().isEmpty())
        @template.parts.empty(title = "Nothing has been sent yet", text = "Each attempt is listed here, with its status, its time and the start of the reply.")
    @else
        @template.parts.table(label = "Deliveries", style = "dense", heads = List.of("Delivery", "State", "#Status", "#Time", "#Attempts", "Reply", "Made"), content = @`
            @for(var line : log.lines().items())
                <tr>
                    <th scope="row"><a href="${home}/deliveries/${line.number()}">${line.summary()}</a></th>
                    <td>@template.parts.tag(tone = line.state() == Push.State.DELIVERED ? "good" : line.state() == Push.State.FAILED ? "bad" : line.state() == Push.State.GIVEN_UP ? "idle" : "warn", text = Show.words(line.state()))</td>
                    <td class="number">${line.status()}</td>
                    <td class="number">${page.local().number(line.millis())} ms</td>
                    <td class="number">${line.attempts()}</td>
                    <td class="soft">${line.reply()}</td>
                    <td>@template.parts.time(page = page, at = line.createdAt())</td>
                </tr>
            @endfor
        `)
        @template.parts.pager(page = page, next = log.lines().next())
    @endif
`)
@if(page.isEditor() && !log.lines().items().isEmpty())@template.pushes.since(page = page, url = home + "/recover", label = "Send all failed ones again")@endif
@if(page.isAdmin())
    @template.parts.danger(page = page, url = home + "/secret", label = "Change the signing secret", confirm = "Make a new secret", content = @`
        <p>For ${RotatingSecret.OVERLAP.toHours()} hours, each call is signed with both the old and the new one.</p>
        @template.parts.tick(page = page, name = "endOverlap", label = "End the overlap now", hint = "For a secret that has leaked. Calls fail, and wait, until the receiver has the new one.")
    `)
@endif
