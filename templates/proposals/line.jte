@import gg.jte.Content
@import interco.data.log.Change
@import interco.data.proposal.ProposedChanges
@import interco.web.Show
@param ProposedChanges.Line line
!{var differences = line.differences();}
!{Content list = @`<ul class="changes">
    @for(var one : differences)@template.parts.change(label = one.field().label(), from = Show.value(one.field(), one.from()), to = Show.value(one.field(), one.to()))@endfor
</ul>`;}
@if(line.change().event() == Change.Event.CREATED)<b>A new record</b>@elseif(line.change().event() != Change.Event.UPDATED)<b>To be deleted</b>@endif
@if(differences.size() > 8)<details><summary>${differences.size()} fields</summary>${list}</details>@elseif(!differences.isEmpty())${list}@endif
