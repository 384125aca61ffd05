@import interco.web.Page
@import interco.web.documents.PointPages
@import java.util.List
@param Page page
@param PointPages.Detail model
!{var home = page.url("/connection-points/" + model.line().point().code());}
@if(page.isAdmin() || !model.feeds().isEmpty() || !model.announcements().isEmpty())
    <div class="top">
        <div><h2>Master data</h2><p>A feed fills a table from documents such as Sync.ItemMaster. An announcement sends a table's changes as such.</p></div>
        @if(page.isAdmin())<div class="row"><a class="button" href="${home}/feeds/new">Feed a table</a><a class="button" href="${home}/announcements/new">Announce a table</a></div>@endif
    </div>
@endif
@if(!model.feeds().isEmpty())
    @template.parts.table(label = "Feeds", heads = List.of("Feed of", "Into", "Held records"), content = @`
        @for(var line : model.feeds())
            !{var feed = line.feed();}
            <tr>
                <th scope="row">@if(page.isAdmin())<a href="${page.url("/feeds/" + feed.id() + "/edit")}">${feed.spec().document()}<span class="unseen"> into ${feed.table().name()}</span></a>@else${feed.spec().document()}@endif</th>
                <td><a href="${page.url("/tables/" + feed.table().code() + "/records")}">${feed.table().name()}</a></td>
                <td><a href="${page.url("/feeds/" + feed.id() + "/held")}">${line.held() == 0 ? "None held" : page.local().count(line.held(), "held record")}</a></td>
            </tr>
        @endfor
    `)
@endif
@if(!model.announcements().isEmpty())
    @template.parts.table(label = "Announcements", heads = List.of("Announcement of", "As", "Goes to"), content = @`
        @for(var line : model.announcements())
            !{var one = line.announcement();}
            <tr>
                <th scope="row">@if(page.isAdmin())<a href="${page.url("/announcements/" + one.id() + "/edit")}">${one.table().name()}<span class="unseen"> as ${one.spec().document()}</span></a>@else${one.table().name()}@endif</th>
                <td>${one.spec().document()}@if(one.isSendingAll()) @template.parts.tag(tone = "busy", text = "Sending all")@endif</td>
                <td>@if(line.receivers().isEmpty())<span class="error">Nobody: no flow takes it.</span>@else${String.join(", ", line.receivers())}@endif</td>
            </tr>
        @endfor
    `)
    @for(var line : model.announcements())
        !{var one = line.announcement();}
        @if(page.isEditor())
            @template.parts.danger(page = page, url = page.url("/announcements/" + one.id() + "/send-all"), label = "Send all of " + one.table().name() + " as " + one.spec().document(), confirm = "Send all current records", content = @`
                <p>That is a document for each of its ${page.local().count(line.records(), "record")}${one.spec().filter() == null ? "" : " that passes the filter"}. What is delivered can't be called back.</p>
            `)
        @endif
    @endfor
@endif
