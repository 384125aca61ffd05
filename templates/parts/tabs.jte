@import java.util.List
@import interco.web.Option
@param List<Option> tabs
@param String at
<nav class="tabs" aria-label="Sections">
    @for(var tab : tabs)<a href="${tab.value()}" aria-current="${tab.label().equals(at) ? "page" : null}">${tab.label()}</a>@endfor
</nav>
