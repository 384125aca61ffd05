@import interco.web.Page
@import interco.web.topics.TopicEditor
@param Page page
@param TopicEditor.Counts model
@if(model.problem() != null)<p class="error">${model.problem()}</p>
@elseif(model.counts().isEmpty())<p class="soft">Choose a table.</p>@endif
@for(var count : model.counts())
    <p>
        <b>${count.table().name()}:</b> ${page.local().number(count.matches())} of ${page.local().number(count.records())}
        @for(var party : count.byParty().entrySet())<small>${party.getKey()}: ${page.local().number(party.getValue())}</small>@endfor
    </p>
@endfor
