@import java.util.List
@import interco.web.Page
@import interco.secret.RotatingSecret
@import interco.web.webhooks.SourceForm
@import interco.web.webhooks.SourcePages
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
    @if(model.status().held() > 0)
        <div class="note warn row"><p>${page.local().count(model.status().held(), "held record")}: accepted, but not applied.</p><a class="button" href="${home}/held">See why</a></div>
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
                        <td>@template.parts.tag(tone = post.processedAt() == null ? "busy" : post.held() > 0 ? "warn" : "good", text = post.processedAt() == null ? "Waiting" : post.held() > 0 ? page.local().number(post.held()) + " held" : "Processed") <span class="soft">${post.remark()}</span></td>
                        <td class="number" data-label="Records">${page.local().number(post.changes())}</td>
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
            <input type="hidden" name="upTo" value="${source.received()}">
            <p>Do this after mending the mapping. Those that are still kept of the ${page.local().number(source.received())} so far are read in order with the present one. Each is a change set, and can be reverted. What people have changed, renamed or deleted since stays as it is.</p>
            @template.parts.input(page = page, name = "allSince", label = "Only those since (" + page.local().zone() + ", optional)", type = "datetime-local")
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
