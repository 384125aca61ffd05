@import interco.data.ChangeSet
@import java.util.List
@import interco.web.Page
@import interco.web.Show
@param Page page
@param List<ChangeSet> sets
@template.parts.table(label = "Change sets", heads = List.of("When", "Who", "How", "Records"), content = @`
    @for(var set : sets)
        <tr>
            <td>@template.parts.time(page = page, at = set.at())</td>
            <td>${set.author()}</td>
            <td>${Show.via(set.via())}@if(set.note() != null) <span class="soft">${set.note()}</span>@endif</td>
            <td class="tight"><a href="${page.url("/history/" + set.number() + page.query("after", "", "from", "", "to", "", "author", ""))}">${set.summary()}</a></td>
        </tr>
    @endfor
`)
