@import interco.base.Text
@import java.util.List
@import java.util.Map
@import java.util.Objects
@import interco.sync.state.SyncSpec
@import interco.sync.state.SyncStatus
@import interco.web.Page
@import interco.web.Show
@import interco.web.syncs.SyncPages
@import interco.web.syncs.SyncWords
@param Page page
@param SyncPages.Detail model
!{var status = model.status();}
!{var sync = status.sync();}
!{var spec = sync.spec();}
!{var system = status.connector().name();}
!{var home = page.url("/syncs/" + sync.code());}
@template.syncs.frame(page = page, status = status, at = "State", content = @`
    @template.parts.live(url = home + "/view", content = @`
        <p class="note ${SyncWords.tone(status.state())}" id="state">
            <b>${Show.words(status.state())}.</b>
            @if(sync.isPaused())Nothing is read or written until it is resumed.
            @elseif(sync.problem() != null)${sync.problem()} @if(status.state() == SyncStatus.State.UNREACHABLE)Nothing is lost, and it is tried again by itself.@endif
            @elseif(status.held() > 0)<a href="${home}/held">${page.local().count(status.held(), "record")}</a> ${status.held() == 1 ? "is" : "are"} held. The rest go on.
            @elseif(status.state() == SyncStatus.State.UP_TO_DATE)All that is known of has gone through.
            @elseif(sync.progress() == null)Changes are on their way.@endif
            @if(sync.progress() != null && !sync.isPaused())<span role="status">${sync.progress()} so far.</span>@endif
        </p>
        @if(model.stop() != null)@template.syncs.stop(page = page, status = status, stop = model.stop())@endif
        @if(!model.erased().isEmpty())
            <p class="note warn">${system} still has its copy of ${page.local().count(model.erased().size(), "record")} that you erased here, under the ${model.erased().size() == 1 ? "id" : "ids"} ${Text.some(model.erased())}. Delete ${model.erased().size() == 1 ? "it" : "them"} there; a full run then clears this note.</p>
        @endif
        <div class="figures">
            <a href="${page.url("/tables/" + status.table().code() + "/records")}"><b>${page.local().number(model.linked())}</b> linked ${model.linked() == 1 ? "record" : "records"}</a>
            <a href="${home}/held"><b>${page.local().number(status.held())}</b> held ${status.held() == 1 ? "record" : "records"}</a>
            <div><b>@template.parts.time(page = page, at = sync.polledAt())</b> last success</div>
            <div><b>@template.parts.time(page = page, at = sync.fullAt())</b> last full run</div>
        </div>
        @if(sync.compared() != null)
            !{var compared = sync.compared();}
            <p class="note ${compared.missing() + compared.extra() + compared.different() == 0 ? "good" : "warn"}" id="comparison">
                Compared @template.parts.time(page = page, at = compared.checkedAt()): ${page.local().number(compared.equal())} equal, ${page.local().number(compared.different())} different, ${page.local().number(compared.missing())} missing in ${system}, and ${page.local().number(compared.extra())} extra there.
            </p>
        @endif
        @if(!model.runs().isEmpty())
            <h2>Last runs</h2>
            @template.parts.table(label = "Last runs", style = "stacked", heads = List.of("When", "Run", "Here", "In " + system, "#Newly held"), content = @`
                @for(var run : model.runs().subList(0, Math.min(10, model.runs().size())))
                    !{var counts = run.counts();}
                    <tr>
                        <th scope="row">@template.parts.time(page = page, at = run.endedAt())</th>
                        <td class="whole">@template.parts.tag(tone = run.problem() == null ? "good" : "warn", text = run.problem() != null ? "Stopped" : run.listedAll() ? "Full" : "Changes") <span class="soft">${run.problem()}</span></td>
                        <td data-label="Here">${SyncWords.counts(counts.createdHere(), counts.changedHere(), counts.removedHere())}</td>
                        <td data-label="There">${SyncWords.counts(counts.createdThere(), counts.changedThere(), counts.removedThere())}</td>
                        <td class="number" data-label="Newly held">${page.local().number(counts.held())}</td>
                    </tr>
                @endfor
            `)
        @endif
    `)
    <div class="columns">
        <section class="card">
            <h2>How it works</h2>
            <dl class="facts">
                <dt>${spec.files() == null ? "There" : "Files"}</dt><dd>${sync.described().entity().label()}@if(spec.files() != null), ${spec.files() == SyncSpec.FileContent.FULL ? "each a full list" : "each with changes"}@endif</dd>
                <dt>Records</dt><dd>${Show.filter(status.table(), Objects.requireNonNullElse(spec.filter(), Map.of()))}</dd>
                @if(sync.direction().writes())<dt>Writes</dt><dd>Each change at once</dd>@endif
                @if(sync.direction().reads())<dt>Reads</dt><dd>${SyncWords.every(spec.every())}@if(sync.watchId() != null), and when it is notified@endif</dd>@endif
                @if(spec.files() == null || sync.direction().reads())<dt>A record on both sides</dt><dd>${spec.onMatch() == SyncSpec.OnMatch.HOLD ? "Is held if it differs" : "Is linked and overwritten"}</dd>@endif
                @if(sync.direction().writes() && spec.files() == null)<dt>A change there</dt><dd>${sync.direction().reads() ? "Is taken, unless a subscription owns it" : spec.onDrift() == SyncSpec.OnDrift.HOLD ? "Is held" : "Is written over"}</dd>@endif
                @if(sync.direction().writes())
                    <dt>A record removed here</dt>
                    <dd>${spec.onRemove() == SyncSpec.OnRemove.LEAVE ? "Is left there" : spec.files() != null ? "Is marked as deleted, or left out of the list" : spec.onRemove() == SyncSpec.OnRemove.DELETE ? "Is deleted there" : spec.block() == null && sync.described().entity().blocking() == null ? "Is left there, since it can't be blocked" : "Is blocked there"}</dd>
                @endif
            </dl>
            @if(page.isEditor() && !sync.isPaused())
                @template.parts.action(page = page, url = home + "/run-full", label = "Run in full now")
                <small>A full run goes through every record, and so finds what was deleted or changed unseen. One runs by itself each day.</small>
            @endif
        </section>
        <section class="card">
            <h2>Fields</h2>
            <dl class="facts">
                @for(var one : spec.fields())
                    <dt>${one.constant() != null ? "Always " + one.constant() : status.table().field(one.field()).orElseThrow().label()}</dt>
                    <dd>${one.remote()}@if(one.map() != null) <small>${page.local().count(one.map().size(), "value")} translated</small>@endif</dd>
                @endfor
            </dl>
        </section>
    </div>
    @if(page.isAdmin())
        @template.parts.danger(page = page, url = home + "/delete", label = "Remove this sync", confirm = "Remove " + sync.name(), content = @`<p>The records stay on both sides. What it knows of them goes for good, so a new sync would hold those that differ.</p>`)
    @endif
`)
