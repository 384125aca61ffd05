@import java.util.List
@import interco.web.Page
@import interco.web.files.ReviewPages
@import interco.web.files.Wording
@param Page page
@param ReviewPages.Review model
<form class="stack" method="post" action="${page.url("/imports/" + model.staged().id() + "/doubts")}">
    @template.parts.csrf(page = page)
    <input type="hidden" name="revision" value="${model.staged().revision()}">
    @for(var doubt : model.report().doubts())
        <section class="card doubt">
            <h2>${doubt.kind().title()}</h2>
            <p>${Wording.plain(doubt.detail().substring(doubt.kind().title().length() + 2))}
                @if(model.asks() && ReviewPages.Review.step(doubt) != null)<a href="${page.url("/imports/" + model.staged().id() + "/" + ReviewPages.Review.step(doubt))}">Change how the file is read</a>@endif</p>
            @if(!doubt.examples().isEmpty())
                @template.parts.table(label = doubt.kind().title(), style = "stacked", heads = List.of("#Row", "Key", "Field", "In the table", "In the file"), content = @`
                    @for(var example : doubt.examples())
                        <tr>
                            <td class="number" data-label="Row">${example.row()}</td>
                            <th scope="row">@if(model.report().tables().size() > 1)<span class="soft">${example.table()}</span> @endif${example.key()}</th>
                            <td>${example.field()}</td>
                            <td class="value" data-label="In the table">@if(example.stored() == null)<span class="soft">nothing</span>@else${example.stored()}@endif</td>
                            <td class="value" data-label="In the file">@if(example.incoming() == null)<span class="soft">nothing</span>@else<ins>${example.incoming()}</ins>@endif</td>
                        </tr>
                    @endfor
                `)
                @if(doubt.count() > doubt.examples().size())<p class="soft">These are the first ${doubt.examples().size()} of ${page.local().number(doubt.count())}.</p>@endif
            @endif
            @if(model.asks())
                @template.parts.choices(page = page, name = ReviewPages.Review.input(doubt), label = "What is right?", type = doubt.repairable() == 0 ? "checkbox" : "radio", options = ReviewPages.Review.answers(doubt))
            @endif
        </section>
    @endfor
    @if(model.asks())<div class="row"><button class="primary">Check again with these answers</button></div>@endif
</form>
