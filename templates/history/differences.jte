@import interco.web.Page
@import gg.jte.Content
@import interco.data.log.Change
@import interco.data.log.History
@param Page page
@param History.Entry entry
!{var differences = entry.differences();}
!{Content list = @`<ul class="changes">
    @for(var one : differences)@template.parts.change(label = one.field().label(), from = page.local().value(one.field(), one.from()), to = page.local().value(one.field(), one.to()))@endfor
</ul>`;}
@if(differences.size() > 4)<details><summary>${differences.size()} fields</summary>${list}</details>
@elseif(!differences.isEmpty())${list}
@elseif(entry.change().event() == Change.Event.UPDATED)<span class="soft">Its owner or its overrides changed.</span>@endif
