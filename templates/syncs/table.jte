@import java.util.List
@import interco.sync.state.SyncStatus
@import interco.web.Page
@import interco.web.Show
@import interco.web.syncs.SyncWords
@param Page page
@param List<SyncStatus> statuses
@template.parts.table(label = "Syncs", style = "stacked", heads = List.of("Sync", "Table", "Way", "State", "#Held", "Last success"), content = @`
    @for(var status : statuses)
        !{var home = page.url("/syncs/" + status.sync().code());}
        <tr>
            <th scope="row"><a href="${home}/view">${status.sync().name()}</a></th>
            <td data-label="Table"><a href="${page.url("/tables/" + status.table().code() + "/records")}">${status.table().name()}</a></td>
            <td>${SyncWords.way(status)}</td>
            <td>@template.parts.tag(tone = SyncWords.tone(status.state()), text = Show.words(status.state()))</td>
            <td class="number" data-label="Held"><a href="${home}/held">${page.local().number(status.held())}</a></td>
            <td data-label="Last success">@template.parts.time(page = page, at = status.sync().polledAt())</td>
        </tr>
    @endfor
`)
