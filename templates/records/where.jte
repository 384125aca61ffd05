@import interco.web.syncs.SyncWords
@import java.util.List
@import interco.web.Page
@import interco.web.tables.RecordPages
@import interco.web.Show
@import interco.data.table.Table
@param Page page
@param RecordPages.Where model
!{var title = model.table().title(model.record().liveKey());}
@template.layout.app(page = page, title = "Where is " + title + "?", section = "tables", lead = "Each subscriber and each outside system was asked just now.", crumbs = @`
    @template.records.crumbs(page = page, table = model.table())
    <a href="${page.url("/tables/" + model.table().code() + "/records/" + model.record().id())}">${Table.showKey(model.record().liveKey())}</a>
`, content = @`
    @if(!model.systems().isEmpty())
        @template.parts.table(label = "Outside systems", heads = List.of("Outside system", "Sync", "Has this version", "Why"), style = "stacked", content = @`
            @for(var sighting : model.systems())
                <tr>
                    <th scope="row">${sighting.connector()}</th>
                    <td><a href="${page.url("/syncs/" + sighting.sync() + "/view")}">${sighting.name()}</a></td>
                    <td data-label="Has this version">@template.parts.tag(tone = SyncWords.tone(sighting.status()), text = sighting.status().equals("current") ? "Yes" : Show.words(sighting.status()))</td>
                    <td class="whole">${sighting.detail()}</td>
                </tr>
            @endfor
        `)
    @endif
    @if(model.sightings().isEmpty() && model.systems().isEmpty())
        @template.parts.empty(title = "Nobody subscribes yet", text = "No party has subscribed to a topic with this table.")
    @elseif(!model.sightings().isEmpty())
        @template.parts.table(label = "Subscribers", heads = List.of("Subscriber", "Topic", "Has this version", "Why"), style = "stacked", content = @`
            @for(var sighting : model.sightings())
                !{var current = sighting.status().equals("current");}
                <tr>
                    <th scope="row">${sighting.name()}</th>
                    <td><a href="${page.url("/topics/" + sighting.topic() + "/view")}">${sighting.topicName()}</a></td>
                    <td data-label="Has this version">@template.parts.tag(tone = current ? "good" : sighting.status().startsWith("held") ? "warn" : "idle", text = current ? "Yes" : Show.words(sighting.status()))@if(sighting.erp() != null) @template.parts.tag(tone = SyncWords.tone(sighting.erp()), text = "ERP: " + Show.words(sighting.erp()))@endif</td>
                    <td class="whole">${sighting.detail()}</td>
                </tr>
            @endfor
        `)
    @endif
`)
