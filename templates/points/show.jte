@import interco.web.documents.DocumentPages
@import java.util.List
@import interco.web.Page
@import interco.web.parties.PartyPages
@import interco.web.documents.PointPages
@import interco.base.Text
@param Page page
@param PointPages.Detail model
!{var point = model.line().point();}
!{var party = model.line().party();}
!{var home = page.url("/connection-points/" + point.code());}
@template.layout.app(page = page, title = point.name(), section = "connection-points", crumbs = @`<a href="${page.url("/connection-points")}">Connection points</a>`, actions = @`
    @if(page.isEditor() && model.log() != null)@template.parts.action(page = page, url = home + "/test", label = "Push a test event")@endif
    @if(page.isEditor() && party == null)<a class="button" href="${page.url("/documents/new?from=" + point.code())}">Send a test document</a>@endif
    @if(page.isAdmin())<a class="button primary" href="${home}/edit">Edit</a>@endif
`, content = @`
    @if(model.token() != null)
        @template.parts.secret(title = "Copy the token now", text = "It is good for this mailbox only, and is not shown again.", secret = model.token(), id = "token")
    @endif
    @if(party != null && model.line().waiting() > 0 && !party.isReachable())
        <p class="note row bad">Its documents wait, since ${party.name()} can't be reached. <a href="${page.url(PartyPages.path(party.code()))}">See the connection</a></p>
    @endif
    <div class="card">
        <dl class="facts">
            <dt>Logical id</dt><dd><code>${point.logicalId()}</code></dd>
            @if(party != null)<dt>Party</dt><dd><a href="${page.url(PartyPages.path(party.code()))}">${party.name()}</a></dd>@endif
            <dt>${party == null ? "Sends" : "Lets in"}</dt><dd>${point.sends().isEmpty() ? "Nothing" : String.join(", ", point.sends())}</dd>
            <dt>${party == null ? "Receives" : "Lets out"}</dt><dd>${point.receives().isEmpty() ? "Nothing" : String.join(", ", point.receives())}</dd>
            @if(point.spec().pushUrl() != null)<dt>Pushed to</dt><dd>${page.isAdmin() ? point.spec().pushUrl() : Text.withoutPath(point.spec().pushUrl())}</dd>@endif
            <dt>Waiting</dt><dd>${page.local().count(model.line().waiting(), "document")}</dd>
        </dl>
        @if(party == null)
            <details open="${model.token() != null}">
                <summary>How the application uses it</summary>
                <pre>curl -H "Authorization: Bearer $TOKEN" -H "Message-Id: 1" -H "Content-Type: application/xml" --data-binary ${"@"}order.xml ${model.apiUrl()}/outbox
curl -H "Authorization: Bearer $TOKEN" ${model.apiUrl()}/inbox
curl -H "Authorization: Bearer $TOKEN" -X DELETE ${model.apiUrl()}/inbox/ID</pre>
            </details>
        @endif
    </div>
    @template.points.tables(page = page, model = model)
    @if(!model.inbox().isEmpty())
        <h2>Inbox</h2>
        @template.parts.table(label = "Inbox", heads = List.of("MessageID", "Document", "From"), content = @`
            @for(var item : model.inbox())
                <tr><th scope="row"><a href="${page.url(DocumentPages.path(item.id()))}">${item.messageId()}</a></th><td>${item.documentName()}</td><td>${item.fromLogicalId()}</td></tr>
            @endfor
        `)
    @endif
    @if(model.log() != null)@template.pushes.log(page = page, log = model.log())@endif
    @if(page.isAdmin())
        @if(party == null)
            @template.parts.danger(page = page, url = home + "/token", label = "Replace its token", confirm = "Make a new token", content = @`<p>The present one stops working at once.</p>`)
        @endif
        @template.parts.danger(page = page, url = home + "/delete", label = "Remove this connection point", confirm = "Remove " + point.name(), content = @`<p>The documents that wait for it fail, and can be resubmitted elsewhere.</p>`)
    @endif
`)
