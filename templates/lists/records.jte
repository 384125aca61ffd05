@import interco.web.Page
@import interco.web.lists.ListPage
@param Page page
@param ListPage.Model model
!{var query = model.query();}
!{var home = page.url("/tables/" + query.table().code());}
!{var first = model.columns().get(0);}
!{var supplied = model.found().records().stream().anyMatch(record -> record.source() != null);}
<div class="scroll" role="group" aria-label="Records" tabindex="0">
    <table class="dense" data-editable="${model.editable() ? "true" : null}">
        <thead><tr>
            @if(model.editable())<th scope="col" class="tick"><input type="checkbox" data-tick-all hidden aria-label="Tick all on this page"><span class="unseen">Ticked</span></th>@endif
            @for(var field : model.columns())
                !{var sorted = query.sort().equals(field);}
                <th scope="col" class="${field.type().isNumber() ? "number" : null}" data-field="${query.table().isKey(field) ? null : field.code()}" aria-sort="${!sorted ? null : query.isDescending() ? "descending" : "ascending"}">
                    <a href="${page.url(query.with("sort", field.code()).with("order", sorted && !query.isDescending() ? "desc" : null).path())}">${field.label()}@if(sorted)<span aria-hidden="true"> ${query.isDescending() ? "↓" : "↑"}</span>@endif</a>
                </th>
            @endfor
            @if(supplied)<th scope="col">Owner</th>@endif
        </tr></thead>
        <tbody>
            @for(var record : model.found().records())
                !{var key = record.values().get(first) == null ? "(blank)" : page.local().value(first, record.values().get(first));}
                <tr>
                    @if(model.editable())<td class="tick"><input type="checkbox" form="ticked" name="ids" value="${record.id().toString()}" aria-label="Tick ${key}"></td>@endif
                    <th scope="row" class="${first.type().isNumber() ? "number" : null}"><a href="${home}/records/${record.id().toString()}">${key}</a></th>
                    @for(var field : model.columns().subList(1, model.columns().size()))<td class="${field.type().isNumber() ? "number" : null}">${page.local().value(field, record.values().get(field))}</td>@endfor
                    @if(supplied)<td class="soft">${model.sources().containsKey(record.source()) ? model.sources().get(record.source()).owner() : "This company"}</td>@endif
                </tr>
            @endfor
        </tbody>
    </table>
</div>
