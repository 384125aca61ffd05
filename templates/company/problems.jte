@import java.util.List
@import interco.base.Text
@import interco.monitor.Problems
@param List<Problems> groups
@param boolean named = false
@for(var group : groups)
    @if(group.items().size() == 1)
        @template.company.task(task = group.items().get(0).task(), company = group.items().get(0).company(), named = named)
    @else
        <details class="note problems ${group.cause().isUrgent() ? "bad" : "warn"}">
            <summary>${group.cause().label()}: ${group.items().size()} cases@if(named), in ${Text.some(group.companies())}@endif</summary>
            @for(var item : group.items())@template.company.task(task = item.task(), company = item.company(), named = named)@endfor
        </details>
    @endif
@endfor
