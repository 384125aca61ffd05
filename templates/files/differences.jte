@import interco.web.Page
@import interco.files.ImportReport
@import java.util.List
@import interco.web.files.ReviewPages
@param Page page
@param ReviewPages.Review model
@param ImportReport.Difference.Kind kind
!{var several = model.report().tables().size() > 1;}
!{var byField = kind == ImportReport.Difference.Kind.DIFFERENT;}
<section class="card">
    <h2>${model.heading(kind)}: ${page.local().count(model.records(kind), "record")}</h2>
    @template.parts.table(label = model.heading(kind), style = byField ? "stacked" : "dense", heads = byField ? List.of("Key", "Field", model.isDone() ? "Before" : "In the table", "In the file") : List.of("Key", "Name"), content = @`
        @for(var difference : model.differences(kind))
            <tr>
                <th scope="row">@if(several)<span class="soft">${difference.table()}</span> @endif${difference.key()}</th>
                @if(byField)
                    <td class="whole">${difference.field()}@if(difference.owner() != null)<small>Belongs to ${difference.owner()}</small>@endif</td>
                    <td class="value" data-label="${model.isDone() ? "Before" : "In the table"}">@if(difference.inTable() == null)<span class="soft">empty</span>@else${difference.inTable()}@endif</td>
                    <td class="value" data-label="In the file">@if(difference.inFile() == null)<span class="soft">empty</span>@else<ins>${difference.inFile()}</ins>@endif</td>
                @else
                    <td>${difference.inTable()}@if(difference.owner() != null)<small>Belongs to ${difference.owner()}</small>@endif</td>
                @endif
            </tr>
        @endfor
    `)
    @if(!model.showsAll(kind))<p class="soft">These are the first ${model.differences(kind).size()}. The download has them all.</p>@endif
</section>
