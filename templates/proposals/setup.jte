@import interco.web.control.ProposalPages
@param ProposalPages.Row row
@if(!row.setup().isEmpty())
    <ul class="changes">@for(var one : row.setup())@template.parts.change(label = one.setting(), from = one.from(), to = one.to())@endfor</ul>
@endif
