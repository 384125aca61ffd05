@import interco.data.table.FieldType
@import interco.files.ImportReport
@import interco.web.files.ReviewPages
@import interco.base.Text
@param ReviewPages.Review model
!{var heading = model.heading(ImportReport.Difference.Kind.ONLY_IN_FILE);}
<section class="card">
    <h2>${heading}: ${Text.count(model.report().created(), "record")}</h2>
    @for(var sample : model.report().samples())
        @if(model.report().tables().size() > 1)<h3>${sample.table()}</h3>@endif
        @template.parts.table(label = heading + " in " + sample.table(), style = "dense", heads = ReviewPages.Review.heads(sample), content = @`
            @for(var row : sample.rows())
                <tr>
                    <th scope="row" class="${sample.types().get(0).isNumber() ? "number" : null}">${row.get(0)}</th>
                    @for(int i = 1; i < row.size(); i++)
                        !{var type = sample.types().get(i);}
                        <td class="${type.isNumber() ? "number" : null}">${type != FieldType.BOOLEAN || row.get(i).isEmpty() ? row.get(i) : row.get(i).equals("true") ? "Yes" : "No"}</td>
                    @endfor
                </tr>
            @endfor
        `)
    @endfor
    <p class="soft">
        The values are shown as they were read.
        @if(model.sampled() < model.report().created())These are the first records; the download names them all.@endif
    </p>
</section>
