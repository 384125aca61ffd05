@import interco.web.Page
@import java.util.function.Predicate
@param Page page
@param Predicate<String> which
<%-- Passes on what a wizard's other steps asked. --%>
@for(var entry : page.form().values().entrySet())
    @if(!entry.getKey().matches("csrf|once|step") && which.test(entry.getKey()))
        @for(var value : entry.getValue())<input type="hidden" name="${entry.getKey()}" value="${value}">@endfor
    @endif
@endfor
