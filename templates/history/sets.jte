@import interco.data.log.ChangeSet
@import java.util.List
@import interco.web.Page
@import interco.web.Show
@import interco.base.Text
@param Page page
@param List<ChangeSet> sets
@template.parts.table(label = "Change sets", style = "stacked", heads = List.of("Table", "Records", "When", "Who", "How"), content = @`
    @for(var set : sets)
        <tr>
            <th scope="row">${set.tables().isEmpty() ? "A removed table" : Text.some(set.tables().stream().limit(3).toList(), set.tables().size())}</th>
            <td class="tight"><a href="${page.url("/history/" + set.number() + page.query("after", "", "from", "", "to", "", "author", ""))}">${set.summary()}</a></td>
            <td>@template.parts.time(page = page, at = set.at())</td>
            <td>${set.author()}</td>
            <td>${Show.via(set.via())}@if(set.note() != null) <span class="soft">${set.note()}</span>@endif</td>
        </tr>
    @endfor
`)
