@import interco.base.Text
@import interco.web.topics.TopicEditor
@param TopicEditor.Counts model
@if(model.problem() != null)<p class="error">${model.problem()}</p>
@elseif(model.counts().isEmpty())<p class="soft">Choose a table.</p>@endif
@for(var count : model.counts())
    <p>
        <b>${count.table().name()}:</b> ${Text.number(count.matches())} of ${Text.number(count.records())}
        @for(var party : count.byParty().entrySet())<small>${party.getKey()}: ${Text.number(party.getValue())}</small>@endfor
    </p>
@endfor
