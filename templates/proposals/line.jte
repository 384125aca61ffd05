@import interco.web.Page
@import gg.jte.Content
@import interco.data.log.Change
@import interco.data.proposal.ProposedChanges
@param Page page
@param ProposedChanges.Line line
!{var differences = line.differences();}
!{Content list = @`<ul class="changes">
    @for(var one : differences)@template.parts.change(label = one.field().label(), from = page.local().value(one.field(), one.from()), to = page.local().value(one.field(), one.to()))@endfor
</ul>`;}
@if(line.change().event() == Change.Event.CREATED)<b>A new record</b>@elseif(line.change().event() != Change.Event.UPDATED)<b>To be deleted</b>@endif
@if(differences.size() > 8)<details><summary>${differences.size()} fields</summary>${list}</details>@elseif(!differences.isEmpty())${list}@endif
