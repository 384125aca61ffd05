@import interco.web.documents.ComposePages
@import interco.document.Document
@import interco.noun.DocumentName
@import interco.web.documents.DocumentPages
@import interco.web.Page
@import interco.web.parties.PartyPages
@import interco.web.Show
@param Page page
@param DocumentPages.Detail model
!{var document = model.document();}
!{var home = page.url("/documents/" + document.id());}
@template.layout.app(page = page, title = document.name() + " " + document.messageId(), section = "documents", crumbs = @`<a href="${page.url("/documents")}">Documents</a>`, actions = @`
    @if(page.isEditor() && (model.overdue() || document.state() == Document.State.UNROUTED || document.state() == Document.State.FAILED))@template.parts.action(page = page, url = home + "/dismiss", label = "Dismiss")@endif
    @if(page.isEditor() && model.receivers().stream().anyMatch(one -> one.delivery().isOnItsWay()))@template.parts.action(page = page, url = home + "/withdraw", label = "Withdraw")@endif
    @if(page.isEditor() && document.canBeResubmitted() && document.state() != Document.State.HELD)@template.parts.action(page = page, url = home + "/resubmit", label = model.receivers().stream().anyMatch(one -> one.delivery().reported()) ? "Send it a second time" : "Resubmit")@endif
`, content = @`
    @template.parts.live(url = home + "/view", content = @`
        <div class="note row ${model.overdue() ? "warn" : DocumentPages.tone(document.state())}">
            <p><b>${Show.words(document.state())}.</b> ${document.detail()}@if(model.overdue()) <b>Its reply is overdue.</b>@endif</p>
            @if(page.isAdmin() && document.state() == Document.State.UNROUTED)
                <div class="row">@for(var remedy : model.remedies())@template.documents.remedy(page = page, remedy = remedy, url = home)@endfor</div>
            @endif
        </div>
        <div class="columns">
            <section class="card">
                <h2>Its way through ${page.company().name()}</h2>
                <ol class="stack tight-rows" id="trace">
                    @for(var step : document.trace().steps())
                        <li><span class="${step.warning() ? "error" : null}">${step.text()}</span> <small>@template.parts.time(page = page, at = step.at(), exact = true)</small></li>
                    @endfor
                </ol>
            </section>
            <div class="stack">
                <section class="card">
                    <h2>Headers as it ${document.cameFromAParty() ? "arrived" : "was posted"}</h2>
                    @template.documents.headers(document = document, tenant = page.company().code(), from = document.fromLogicalId(), to = document.toLogicalId())
                </section>
                @for(var receiver : model.receivers())
                    !{var delivery = receiver.delivery();}
                    <section class="card">
                        <header><h2>Receiver: ${receiver.point() == null ? delivery.point() : receiver.point().name()}</h2>@template.parts.tag(tone = DocumentPages.tone(delivery.state()), text = Show.words(delivery.state()))</header>
                        @if(delivery.state() == Document.State.HELD)
                            <p>It goes on by itself once the table has each code, or the flow is changed. Later documents pass it.</p>
                            @if(page.isAdmin())<p><a href="${page.url("/flows")}">See the flows</a></p>@endif
                        @elseif(delivery.translatedSize() != null)
                            <p class="row"><a href="${home}/download/${delivery.point()}">Download it as translated</a> <a href="${home}/codes/${delivery.point()}">Download all its codes</a></p>
                        @endif
                        @if(delivery.forFeed())
                            <p class="soft">Its feed takes it, so it is in no inbox.</p>
                        @elseif(receiver.party() != null)
                            @template.documents.headers(document = document, tenant = "Becomes that of " + receiver.party().name(), from = "Not sent; becomes that of its own network point", to = "Not sent; becomes Default")
                            @if(delivery.state() == Document.State.PENDING && !receiver.party().isReachable())
                                <p class="note bad">${receiver.party().name()} can't be reached. <a href="${page.url(PartyPages.path(receiver.party().code()))}">See the connection</a></p>
                            @endif
                        @else
                            <p class="soft">It leaves with the same headers.</p>
                            @if(page.isEditor() && receiver.point() != null && delivery.state() != Document.State.FAILED && delivery.state() != Document.State.HELD)
                                <div class="row">
                                    @if(delivery.state() == Document.State.PENDING)@template.parts.action(page = page, url = home + "/confirm/" + delivery.point(), label = "Confirm receipt", about = "for " + receiver.point().name())@endif
                                    @if(DocumentName.replyTo(document.name()).filter(receiver.point().sends()::contains).isPresent())<a class="button" href="${page.url(ComposePages.answering(document, delivery.point()))}">Answer as ${receiver.point().name()}</a>@endif
                                </div>
                            @endif
                        @endif
                    </section>
                @endfor
            </div>
        </div>
        <div class="columns">
            @for(var shown : model.conversation())
                <section class="card">
                    <header>
                        <h2>@if(shown.document().id().equals(document.id()))${document.name()} (this one${model.receivers().stream().anyMatch(one -> one.delivery().translatedSize() != null) ? ", as it came" : ""})@else<a href="${page.url(DocumentPages.path(shown.document().id()))}">${shown.document().name()} ${shown.document().messageId()}</a>@endif</h2>
                        <a href="${page.url("/documents/" + shown.document().id() + "/download")}">Download<span class="unseen"> ${shown.document().messageId()}</span></a>
                    </header>
                    @if(shown.text() == null)<p class="soft">Its ${page.local().count(shown.document().size(), "byte")} are not UTF-8.</p>@else<pre>${shown.text()}</pre>@endif
                </section>
            @endfor
        </div>
    `)
    @if(page.isEditor() && model.receivers().stream().anyMatch(one -> one.delivery().state() == Document.State.HELD))
        @template.parts.danger(page = page, url = home + "/send-untranslated", label = "Send it untranslated", confirm = "Send it as it came", content = @`<p>No code in it is translated, and what is delivered can't be called back.</p>`)
    @endif
`)
