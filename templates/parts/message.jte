@import interco.web.MessageView
@import interco.web.Page
@import java.util.stream.Stream
@param Page page
@param MessageView model
<p class="soft">
    Made @template.parts.time(page = page, at = model.message().createdAt(), exact = true), with ${page.local().count(model.message().changes(), "change")}, in the format ${model.message().serialization()}.
    @if(model.message().opensLoad())It opens a full load.@elseif(model.message().shape() != null)It tells of a change in the topic's tables.@endif
    @if(model.message().closesLoad())It closes a full load: any record that the load has not named is withdrawn.@endif
</p>
@for(var section : model.sections())
    <h2>${section.table()}</h2>
    @template.parts.table(label = section.table(), style = "dense", heads = Stream.concat(Stream.of("Change"), section.labels().stream().map(label -> " " + label)).toList(), content = @`
        @for(var entry : section.entries())
            <tr>
                @if(entry.values() == null)
                    <td colspan="${section.fields().size() + 1}">@template.parts.tag(tone = "warn", text = "Withdrawn") <span class="soft">${entry.id().toString()}</span></td>
                @else
                    <td>@template.parts.tag(tone = "idle", text = "State")</td>
                    @for(var field : section.fields())<td>${entry.values().get(field)}</td>@endfor
                @endif
            </tr>
        @endfor
    `)
@endfor
@template.parts.pager(page = page, next = model.next(), label = "More")
