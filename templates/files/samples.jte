@import interco.web.Page
@import interco.files.ImportReport
@import interco.web.files.ReviewPages
@param Page page
@param ReviewPages.Review model
!{var heading = model.heading(ImportReport.Difference.Kind.ONLY_IN_FILE);}
<section class="card">
    <h2>${heading}: ${page.local().count(model.report().created(), "record")}</h2>
    @for(var sample : model.report().samples())
        @if(model.report().tables().size() > 1)<h3>${sample.table()}</h3>@endif
        @template.parts.table(label = heading + " in " + sample.table(), style = "dense", heads = ReviewPages.Review.heads(sample), content = @`
            @for(var row : sample.rows())
                <tr>
                    <th scope="row" class="${sample.types().get(0).isNumber() ? "number" : null}">${row.get(0)}</th>
                    @for(int i = 1; i < row.size(); i++)
                        !{var type = sample.types().get(i);}
                        <td class="${type.isNumber() ? "number" : null}">${page.local().value(type, row.get(i))}</td>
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
