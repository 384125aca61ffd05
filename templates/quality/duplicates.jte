@import interco.base.Text
@import interco.data.table.Field
@import interco.web.Option
@import interco.web.Page
@import interco.web.quality.QualityPages
@param Page page
@param QualityPages.Groups model
!{var table = model.table();}
!{var home = page.url("/tables/" + table.code());}
@template.quality.frame(page = page, table = table, at = "Duplicates", lead = "Records that are alike in some fields, whatever their case, accents and punctuation.", content = @`
    <details class="card">
        <summary>Alike in: ${Text.some(model.fields().stream().map(Field::label).toList())}</summary>
        <form class="stack" action="${home}/duplicates">
            @template.parts.choices(page = page, name = "on", label = "Fields to compare", type = "checkbox", options = Option.fields(table.fields()))
            <div><button>Look again</button></div>
        </form>
    </details>
    @if(model.groups().items().isEmpty())<p class="note good">No two records are alike in these fields.</p>@endif
    @for(var group : model.groups().items())
        !{var first = group.records().get(0);}
        <form method="post" action="${home}/duplicates" class="card">
            @template.parts.csrf(page = page)
            @template.parts.carried(page = page, which = name -> name.equals("on"))
            @for(var member : group.records())
                <p class="row">
                    <input type="hidden" name="ids" value="${member.id().toString()}">
                    <a href="${home}/records/${member.id().toString()}">${table.title(String.join(" · ", member.key()))}</a>
                    @for(var field : model.fields())<span class="value">${page.local().value(field, member.values().get(field.code()))}</span>@endfor
                    @if(page.isEditor() && member != first)<a class="button" href="${home}/records/${member.id().toString()}/merge/${first.id().toString()}">Merge into ${String.join(" · ", first.key())}</a>@endif
                </p>
            @endfor
            @if(page.isEditor())<div><button>Not a duplicate<span class="unseen"> of ${String.join(" · ", first.key())}</span></button></div>@endif
        </form>
    @endfor
    @template.parts.pager(page = page, next = model.groups().next(), label = "More")
`)
