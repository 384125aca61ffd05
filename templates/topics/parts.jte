@import java.util.List
@import interco.web.Page
@import interco.web.topics.TopicPages
@param Page page
@param List<TopicPages.Part> parts
@template.parts.table(label = "Published tables", heads = List.of("Table", "Fields", "Records"), content = @`
    @for(var part : parts)
        <tr>
            <th scope="row"><a href="${page.url("/tables/" + part.table().code() + "/records")}">${part.table().name()}</a></th>
            <td>${part.fields()}</td>
            <td>${part.filter()}@for(var own : part.partyFilters().entrySet())<small>${own.getKey()} — ${own.getValue()}</small>@endfor</td>
        </tr>
    @endfor
`)
