@import java.util.List
@import interco.webhook.Mend
@import interco.web.Page
@import interco.secret.RotatingSecret
@import interco.web.webhooks.SourceForm
@import interco.web.webhooks.SourcePages
@import interco.base.Text
@param Page page
@param SourcePages.Detail model
!{var source = model.status().source();}
!{var home = page.url("/sources/" + source.code());}
@template.layout.app(page = page, title = source.name(), section = "sources", lead = "Feeds " + model.status().table().name() + " · " + SourceForm.describe(source.spec()),
        crumbs = @`<a href="${page.url("/sources")}">Sources</a>`, actions = @`@if(page.isAdmin())<a class="button primary" href="${home}/edit">Edit</a>@endif`, content = @`
    @if(model.secret() != null)
        @template.parts.secret(title = "Copy the secret now", text = "Give it to the sender, with the address below. It is not shown again.", secret = model.secret())
    @endif
    <section class="card">
        <h2>Its address</h2>
        <div class="row"><code class="secret" id="address">${model.url()}</code><button type="button" data-copy="address" hidden>Copy</button></div>
        <details open="${model.secret() != null}">
            <summary>Try it with curl</summary>
            <pre id="curl">${model.curl()}</pre>
            <small>This really creates or changes a record.</small>
        </details>
    </section>
    @if(!model.held().isEmpty())
        <section class="card">
            <h2>${Text.count(model.status().held(), "held record")}</h2>
            <p class="soft">These were accepted but could not be applied. Each is read again when you change the source. One that only waits, as for a missing reference, applies by itself.</p>
            @template.parts.table(label = "Held records", style = "stacked", heads = List.of("Reason", "Delivery", "Held since", "_Actions"), content = @`
                @for(var held : model.held())
                    <tr>
                        <td class="whole">
                            ${held.detail()}
                            !{var mends = Mend.of(source, held.offer());}
                            @if(!mends.isEmpty() && page.isAdmin())
                                <form method="post" action="${home}/held/${held.id().toString()}/mend" class="row mends">
                                    @template.parts.csrf(page = page)
                                    <span class="soft">From now on:</span>
                                    @for(var mend : mends)<button name="mend" value="${mend.code()}">${mend.label()}</button>@endfor
                                </form>
                            @elseif(!mends.isEmpty())
                                <small>An admin can tell the source here what to do with such records.</small>
                            @endif
                        </td>
                        <td data-label="Delivery"><a href="${home}/deliveries/${held.offer().named()}">${held.offer().named()}</a></td>
                        <td data-label="Held since">@template.parts.time(page = page, at = held.since())</td>
                        <td class="number">@if(page.isEditor())@template.parts.action(page = page, url = home + "/held/" + held.id() + "/dismiss", label = "Dismiss", about = held.key(), style = "quiet")@endif</td>
                    </tr>
                @endfor
            `)
            @if(model.status().held() > model.held().size())<p class="soft">These are the first ${model.held().size()}.</p>@endif
            @if(page.isEditor())@template.pushes.since(page = page, url = home + "/replay", label = "Replay all that are held")@endif
        </section>
        @if(page.isEditor())
            @template.parts.danger(page = page, url = home + "/dismiss", label = "Dismiss all held records", confirm = "Dismiss " + Text.count(model.status().held(), "record"), content = @`<input type="hidden" name="seen" value="${model.heldTag()}"><p>They are never applied. Their deliveries stay in the log, and can be replayed from there.</p>`)
        @endif
    @endif
    <h2 id="deliveries">Deliveries</h2>
    @template.parts.live(url = home + "/view" + page.query(new String[0]), content = @`
        @if(model.deliveries().items().isEmpty())
            @template.parts.empty(title = "Nothing has come yet", text = "Each delivery is stored before it is answered, and listed here.")
        @else
            @template.parts.table(label = "Deliveries", style = "stacked", heads = List.of("Delivery", "Result", "#Records", "Received"), content = @`
                @for(var post : model.deliveries().items())
                    <tr>
                        <th scope="row"><a href="${home}/deliveries/${post.position()}">Delivery ${post.position()}</a></th>
                        <td>@template.parts.tag(tone = post.processedAt() == null ? "busy" : post.held() > 0 ? "warn" : "good", text = post.processedAt() == null ? "Waiting" : post.held() > 0 ? Text.number(post.held()) + " held" : "Processed") <span class="soft">${post.remark()}</span></td>
                        <td class="number" data-label="Records">${Text.number(post.changes())}</td>
                        <td data-label="Received">@template.parts.time(page = page, at = post.receivedAt())</td>
                    </tr>
                @endfor
            `)
            @template.parts.pager(page = page, next = model.deliveries().next())
        @endif
        @if(!model.refusals().isEmpty())
            <h2>Recent refusals</h2>
            @template.parts.table(label = "Recent refusals", heads = List.of("Why", "#Status", "When"), content = @`
                @for(var refused : model.refusals())
                    <tr><td>${refused.detail()}</td><td class="number">${refused.status()}</td><td>@template.parts.time(page = page, at = refused.at())</td></tr>
                @endfor
            `)
        @endif
    `)
    @if(page.isEditor() && source.received() > 0)
        @template.parts.danger(page = page, url = home + "/replay-all", label = "Apply all deliveries again", confirm = "Apply them again", content = @`
            <p>Do this after mending the mapping. Those that are still kept of the ${Text.number(source.received())} so far are read in order with the present one. Each is a change set, and can be reverted. What people have changed, renamed or deleted since stays as it is.</p>
            @template.parts.input(page = page, name = "allSince", label = "Only those since (UTC, optional)", type = "datetime-local")
        `)
    @endif
    @if(page.isAdmin())
        @template.parts.danger(page = page, url = home + "/secret", label = "Change the secret", confirm = "Change it", content = @`
            <p>The present one is accepted for ${RotatingSecret.OVERLAP.toHours()} more hours.</p>
            @template.parts.input(page = page, name = "newSecret", label = "The sender's new secret (optional)", type = "password", hint = "Leave it empty to have one made.")
            @template.parts.tick(page = page, name = "endOverlap", label = "End the overlap now", hint = "For a secret that has leaked. The sender is refused until it has the new one.")
        `)
        @template.parts.danger(page = page, url = home + "/delete", label = "Remove this source", confirm = "Remove " + source.name(), content = @`<p>Its records stay. Its address stops working, and its deliveries go, held ones too.</p>`)
    @endif
`)
