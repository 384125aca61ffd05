@import interco.base.Text
@import interco.data.table.Table
@import interco.intake.held.Hold
@import interco.intake.held.SyncedOffer
@import java.util.List
@import interco.sync.state.SyncStatus
@import interco.web.Page
@import interco.web.held.HeldPages
@import interco.web.syncs.SyncWords
@param Page page
@param HeldPages.Model<SyncStatus> model
!{var home = page.url(model.home());}
!{var cause = model.cause();}
!{var system = model.about().connector().name();}
!{var direction = model.about().sync().direction();}
@template.syncs.frame(page = page, status = model.about(), at = "Held records", content = @`
    @if(cause == null)
        @template.parts.empty(title = "Nothing is held", text = "A record that can't go through waits here with its reason, while the rest go on.")
    @else
        !{var decisions = page.isEditor() ? SyncWords.decisions(cause.reason(), direction) : List.<interco.web.Option>of();}
        <nav class="figures" aria-label="Causes">
            @for(var one : model.causes())
                <a href="${home}/held?reason=${Text.word(one.reason())}&table=${one.table().code()}" aria-current="${one.equals(cause) ? "true" : null}"><b>${page.local().number(one.count())}</b> ${SyncWords.title(one.reason(), system)}</a>
            @endfor
        </nav>
        <div class="top">
            <div><h2>${SyncWords.title(cause.reason(), system)}</h2><p>${SyncWords.advice(cause.reason(), direction)}</p></div>
            @if(page.isEditor())@template.parts.action(page = page, url = home + "/held/retry", label = "Try again now")@endif
        </div>
        <form method="post" action="${home}/held" class="stack" id="ids">
            @template.parts.csrf(page = page)
            <input type="hidden" name="reason" value="${Text.word(cause.reason())}">
            <input type="hidden" name="table" value="${cause.table().code()}">
            @template.parts.hidden(page = page, name = "seen")
            @for(var one : model.cases().items())
                !{var held = one.held();}
                !{var offer = held.synced();}
                !{var id = held.id().toString();}
                !{var key = Table.showKey(held.key());}
                !{var fields = SyncWords.differing(cause.table(), offer);}
                <section class="card">
                    <h3>${held.detail()}</h3>
                    @if(!fields.isEmpty())
                        <details open="${!SyncWords.decisions(cause.reason(), direction).isEmpty()}">
                            <summary>Both sides' values<span class="unseen"> of ${key}</span></summary>
                            @template.parts.table(label = key + " on both sides", style = "even", heads = List.of("Field", offer.ours().isEmpty() ? "Here: no such record" : "Here", "In " + system + (offer.values().isEmpty() ? ": no such record" : "")), content = @`
                                @for(var field : fields)
                                    <tr>
                                        <th scope="row">${field.label()}</th>
                                        <td class="value">${page.local().value(field, offer.ours().get(field.slot()))}</td>
                                        <td class="value">${page.local().value(field, offer.values().get(field.slot()))}</td>
                                    </tr>
                                @endfor
                            `)
                        </details>
                    @endif
                    <div class="row">
                        @if(offer.named() == SyncedOffer.DECIDED)
                            @template.parts.tag(tone = "busy", text = "Decided, and about to be carried out")
                        @else
                            <input type="hidden" name="seen.${id}" value="${held.tag()}">
                            @for(var decision : decisions)<button name="decide" value="${decision.value()} ${id}">${decision.label()}<span class="unseen"> for ${key}</span></button>@endfor
                        @endif
                        @for(var record : one.candidates())<a href="${page.url("/tables/" + cause.table().code() + "/records/" + record.id())}">Open our ${Table.showKey(record.liveKey())}</a>@endfor
                    </div>
                </section>
            @endfor
            @if(cause.count() > 1 && !decisions.isEmpty())
                <details class="card narrow">
                    <summary>Decide for all ${page.local().number(cause.count())}</summary>
                    <div class="stack">
                        @if(cause.reason() != Hold.Reason.IGNORED)<p>What is overwritten or removed in ${system} can't be brought back from here. What is changed here can be reverted under History.</p>@endif
                        <div class="row">@for(var decision : decisions)<button class="danger" name="decide" value="${decision.value()} all">${decision.label()} for all ${page.local().number(cause.count())}</button>@endfor</div>
                    </div>
                </details>
            @endif
        </form>
        @template.parts.pager(page = page, next = model.cases().next(), label = "More")
    @endif
`)
