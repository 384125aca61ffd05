@import java.util.Objects
@import interco.request.Request
@param Request request
<ul class="changes">
    @for(var one : request.shown().differences())@template.parts.change(label = one.field(), from = Objects.toString(one.from(), ""), to = Objects.toString(one.to(), ""))@endfor
</ul>
