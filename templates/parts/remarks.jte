@import interco.web.Page
@param Page page
@param String name
@param String hint = null
@if(hint != null || page.form().error(name) != null)
    <span id="${name}-remarks">
        @if(page.form().error(name) != null)<span class="error">${page.form().error(name)}</span>@endif
        @if(hint != null)<span class="hint">${hint}</span>@endif
    </span>
@endif
